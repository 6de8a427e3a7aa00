"""The first line of every mail that can be answered. In a reply, it shows where our own words begin."""

MARKER = "Write your commands above this line."
