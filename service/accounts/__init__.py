"""People, their API tokens, and the keys that tie a reply to a seat."""
