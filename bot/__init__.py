"""A Discord bot that hosts When Stars Align and Saturn."""
