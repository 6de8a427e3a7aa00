"""The service: accounts, games, mail and the web, on top of the rules."""
