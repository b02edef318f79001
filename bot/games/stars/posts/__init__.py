"""What the bot says. It is written from views, never from the match itself."""
