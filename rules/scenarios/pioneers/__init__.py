"""Importing the `.game` maps of Pioneers: `reading` knows their syntax, and `conversion` what they become."""
