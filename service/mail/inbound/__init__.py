"""Webhooks by which a mail provider hands over incoming mail."""
