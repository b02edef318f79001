"""What a Main Match that the hosts score needs of Discord."""
