from riad.diagnostics import Code

ENDLESS_TURN = Code("endless-turn", "A player can repeat some moves for ever, and nobody else gets to decide.")
NO_EFFECT = Code("no-effect", "A rule or component took no effect in any game that `riad check` played.", "warning")
