from riad.diagnostics import Code

SYNTAX = Code("syntax", "The text doesn't follow the grammar of the rules language.")
INDENTATION = Code("indentation", "A line of a rule lines up with none of the lines above it.")
TOO_COMPLEX = Code("too-complex", "A rule is too long or nested too deeply, or a number is too large.")

MAX_NUMBER = 10**15  # as written in a rule, and as worked out in play
