"""The routes, a file for each blueprint."""
