"""Reading a mail's bytes: who wrote it, whether that was a robot, and what they typed. Pure, with no I/O.

Anyone can send us anything, and the standard library's mail and HTML parsers recurse, raise or take quadratic time on
some of it. So these modules scan for the little that they need, and each states the limits of its work.
"""
