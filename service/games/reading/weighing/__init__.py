"""Weighing the ways to read a reply, by evidence whose weights are learnt from labelled replies."""
