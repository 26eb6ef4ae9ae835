"""The engine for bulk play: the rules as C, compiled once, with whole games played without returning to Python."""
