"""Games: who may see them, their lobbies, commands, orders, clocks and history."""
