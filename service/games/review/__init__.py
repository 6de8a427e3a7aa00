"""The review of a game that is over: each seat's chance to win, its luck, and one reader's costliest decisions."""
