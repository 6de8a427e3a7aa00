"""The kinds of action, event and refusal, found where they are declared, so that a new twist needs no API code."""
