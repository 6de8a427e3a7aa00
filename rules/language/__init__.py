"""Commands as people type them, actions as JSON, and game records."""
