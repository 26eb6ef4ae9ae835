from riad.diagnostics import Code

NEVER_USED = Code("never-used", "Something is declared, and no rule reads, calls or places it.", "warning")
NEVER_SET = Code("never-set", "A variable is read, and no rule changes it.", "warning")
NEVER_TRUE = Code("never-true", "A condition can't hold, whatever happens in the game.", "warning")
NEVER_RUNS = Code("never-runs", "A hook or a step stands where the game can never come to it.", "warning")
ANSWER_IGNORED = Code(
    "answer-ignored", "A hook replaces every option of a choice, but the player is still asked.", "warning"
)
GAIN_REPLACED = Code(
    "gain-replaced", "An `instead of` a gain gains something else, and other hooks miss that.", "warning"
)
