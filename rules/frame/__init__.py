"""The base classes of rules and twists: command forms, limits, decisions, hooks and options."""
