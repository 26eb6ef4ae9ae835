"""What can be wrong with a scenario, and the ways in which one fails."""

from riad.diagnostics import Code

BAD_SCENARIO = Code("bad-scenario", "The scenario names a player, move, module or source of chance that isn't there.")
NOTHING_EXPECTED = Code("nothing-expected", "The scenario expects nothing, so it would pass whatever the rules did.")
UNEXPECTED = Code("unexpected", "The game isn't as the scenario expects.")
NOT_OFFERED = Code("not-offered", "The scenario makes a move that the game doesn't offer.")
