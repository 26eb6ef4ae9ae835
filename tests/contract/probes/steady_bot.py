from zlib import crc32


class Steady:
    """Plays alike in every release, which no built-in bot promises."""

    def __init__(self):
        self.made = 0

    def choose(self, decision):
        self.made += 1
        return decision.moves[crc32(f"{decision.seat}/{self.made}".encode()) % len(decision.moves)]
