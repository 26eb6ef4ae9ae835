"""A game in words: its log, what caused each line, how a number came about, and why a move isn't offered."""
