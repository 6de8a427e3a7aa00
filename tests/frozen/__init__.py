"""What each released format looked like. A folder is never changed once its format is released."""
