from riad.diagnostics import Code

DAMAGED_SAVE = Code("damaged-save", "The file is not a saved game, or part of it is lost.")
