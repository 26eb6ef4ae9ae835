"""Cards and rules sheets to print, and decks for virtual tabletops."""
