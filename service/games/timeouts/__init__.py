"""The sweep over games that are due: bots, reminders and time-outs."""
