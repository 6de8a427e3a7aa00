"""Choosing the language of the site."""
