"""The commands that are not moves."""
