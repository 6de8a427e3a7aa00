"""Geometry: place names, what touches what, islands, routes and shipping lines."""
