"""Deadline arithmetic."""
