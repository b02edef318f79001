"""The rules: what may happen, and what comes of it."""
