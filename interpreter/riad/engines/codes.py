from riad.diagnostics import Code

STUCK = Code("stuck", "In play, a step that must be taken can't be: a player is left without a move.")
RUNAWAY = Code(
    "runaway", "In play, one move passed the limit on steps or on nested calls, as one that never ends does."
)
PLAY_FAULT = Code("play-fault", "In play, a rule asked for the impossible: a field of `none`, a deal from too few.")
BROKEN_INVARIANT = Code("broken-invariant", "In play, an invariant stopped holding.")
