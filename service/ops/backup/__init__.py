"""Backups: taking one, restoring one, and by both, moving to another database."""
