"""Moderators' actions, their lists, and the audit log."""
