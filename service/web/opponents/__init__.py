"""Seeks, ratings, profiles and leagues."""
