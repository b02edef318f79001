"""`/host` and its panel: set-up, channels and roles, checks, and whichever Main Match runs. It imports no game."""
