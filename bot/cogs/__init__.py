"""Discord's commands and events, turned into actions. No rule of a game lives here."""
