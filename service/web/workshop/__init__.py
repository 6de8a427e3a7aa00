"""The gallery of scenarios, and their editor."""
