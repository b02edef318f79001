"""The rules and the statics."""
