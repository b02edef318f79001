"""The rules, with no wording of posts."""
