"""Mail out: composing each letter of the outbox, and handing it over."""
