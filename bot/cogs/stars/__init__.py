"""What only When Stars Align needs of Discord. To follow a bid, start at `main_match`."""
