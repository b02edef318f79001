"""What the cogs share for talking to Discord."""
