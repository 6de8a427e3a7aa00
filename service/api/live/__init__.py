"""For clients that do not poll: held requests and webhooks."""
