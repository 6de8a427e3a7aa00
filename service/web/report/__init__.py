"""Reporting and blocking."""
