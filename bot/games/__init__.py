"""The games, each pure: no Discord, database, clock or unseeded chance."""
