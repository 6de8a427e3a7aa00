"""Ratings, from the placings of rated games."""
