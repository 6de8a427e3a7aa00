"""Scenario files: reading, checking and dealing them, and the shipped ones."""
