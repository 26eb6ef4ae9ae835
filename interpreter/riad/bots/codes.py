from riad.diagnostics import Code

ENDLESS_GAME = Code("endless-game", "In play, a game between bots reached its limit on decisions without ending.")
