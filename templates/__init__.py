"""Jinja templates for mail and pages."""
