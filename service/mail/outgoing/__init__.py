"""Outgoing mail: deciding whether each queued mail goes, composing it and sending it."""
