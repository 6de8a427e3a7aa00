"""Many games among one group of people, all at once, with standings."""
