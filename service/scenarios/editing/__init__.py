"""Changing the text of a scenario by pointing. The text is the only state, and an edit touches only what it must."""
