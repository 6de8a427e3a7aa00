"""The core rules, a file for each topic. Each offers its `RULES`, and its `DECISIONS` and `STEPS` if it has any."""
