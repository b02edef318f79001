"""One small module for each shell command."""
