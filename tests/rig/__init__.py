"""The real bot process against a Discord on 127.0.0.1. See tests/README.md."""
