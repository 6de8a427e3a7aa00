"""Signed webhook deliveries, and the feed of changed games."""
