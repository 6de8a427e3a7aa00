"""Telling clients that do not poll: signed calls to their servers, and a feed of the games that have changed."""
