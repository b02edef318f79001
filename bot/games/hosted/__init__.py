"""A Main Match that the hosts score. The bot only collects rounds of sealed free text."""
