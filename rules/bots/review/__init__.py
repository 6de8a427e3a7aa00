"""Looking back on a game that is over: what the dice brought, and what a decision cost."""
