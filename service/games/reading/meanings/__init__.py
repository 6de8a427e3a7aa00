"""From one request to the commands that fit it."""
