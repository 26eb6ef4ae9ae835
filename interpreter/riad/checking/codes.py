from riad.diagnostics import Code

UNKNOWN_NAME = Code("unknown-name", "Nothing of this name is declared, or nothing of the sort that is needed here.")
MISSPELT_NAME = Code("misspelt-name", "A word is spelt this way only here, and errors elsewhere go once it is mended.")
AMBIGUOUS_NAME = Code("ambiguous-name", "Several things have this name, and the place doesn't tell which is meant.")
REMOVED_NAME = Code("removed-name", "A rule uses something that a module removes.")
NAME_CLASH = Code("name-clash", "A name is declared twice, or is a word of the language.")
WRONG_TYPE = Code("wrong-type", "A value isn't of the type that its place needs.")
WRONG_ARGUMENTS = Code("wrong-arguments", "A call or an index has too many or too few arguments.")
UNKNOWN_FIELD = Code("unknown-field", "A component gives a field that its kind doesn't declare.")
MISSING_FIELD = Code("missing-field", "A component lacks a field that has no default.")
MISSING_ROW = Code("missing-row", "A table has no row for a member or a player count, and no default.")
BAD_DECLARATION = Code("bad-declaration", "The keys of a declaration don't make sense together.")
CIRCULAR_VALUE = Code("circular-value", "A value depends on itself, perhaps through a modifier.")
MISPLACED_STEP = Code("misplaced-step", "A step stands where it can't work.")
BAD_HOOK = Code("bad-hook", "This sort of hook doesn't fit its target.")
RIVAL_REPLACEMENTS = Code("rival-replacements", "Two unrelated modules replace one procedure without `original`.")
TOO_MANY = Code("too-many", "The ruleset is past the limit on components, players, state or rules.")
IGNORES_ITEM = Code(
    "ignores-item", "A filter or a sort key doesn't use `it`, so it treats all the items alike.", "warning"
)
FIRST_COPY_ONLY = Code(
    "first-copy-only", "The plain name of a component with copies stands where it matches only the first.", "warning"
)
