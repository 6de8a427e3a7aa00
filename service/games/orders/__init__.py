"""Standing orders: says from a seat's view which command is due."""
