"""A view in, an action out. One `Advisor` serves bots, the suggestions in mail, and time-outs."""
