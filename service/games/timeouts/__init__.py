"""The sweep over games whose time has come: bots, reminders and time-outs."""
