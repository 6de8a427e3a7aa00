"""The core rules, a file for each chapter. Each offers its `RULES`, and its `DECISIONS` and `STEPS` if it has any."""
