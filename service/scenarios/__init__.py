"""The scenarios that a game can be made from: the shipped ones and uploads."""
