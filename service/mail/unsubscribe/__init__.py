"""One-click unsubscribe (RFC 8058)."""
