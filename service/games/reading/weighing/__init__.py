"""Weighing a reply as a whole: what is talk after all, and what would make a move a guess."""
