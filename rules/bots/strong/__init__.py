"""The `strong` bot: a file for each kind of decision.

It keeps no memory. At every move it ranks what it could work towards (`aims`) by worth for the time that it takes to
pay (`income`), and takes the next step (`policy`). Suggestions are the same policy, played ahead (`lines`).
"""

from rules.bots.strong.bot import StrongBot

__all__ = ["StrongBot"]
