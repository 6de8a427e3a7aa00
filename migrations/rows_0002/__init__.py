"""How revision 0002 converts the rows of the first release.

Like every revision, it imports nothing of `service`, and of `rules` only what that exports.
"""
