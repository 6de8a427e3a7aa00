"""What moderators do, and the record that is kept of it."""
