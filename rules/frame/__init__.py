"""What rules and twists are written in: command forms, limits, decisions, hooks and options."""
