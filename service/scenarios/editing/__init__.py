"""The workshop's edits to a scenario's text. The text is the only state, and an edit touches only what it must."""
