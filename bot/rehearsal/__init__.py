"""The real bot on a simulated server. Nothing else imports simcord."""
