"""The built-in mailbox: every player's mail on one local page, for as long as no mail server is set."""
