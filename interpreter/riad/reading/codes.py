"""What can be wrong with a file before its rules are looked at."""

from riad.diagnostics import Code

UNREADABLE = Code("unreadable-file", "The file is missing, is no ordinary file, or may not be read.")
ENCODING = Code("encoding", "The file is not text in UTF-8, UTF-16, UTF-32 or Windows-1252.")
CHARACTER = Code("bad-character", "The file holds a control character, or a space that only looks like one.")
TAB = Code("tab", "YAML is indented with spaces, never tabs.")
INDENT = Code("indent", "The line is indented too far or not far enough, so YAML gives it to the wrong entry.")
YAML_SYNTAX = Code("yaml-syntax", "The file is not well-formed YAML.")
YAML_COLON = Code("yaml-colon", "YAML takes a colon and a space as the end of a key, even in the middle of a rule.")
YAML_SYMBOL = Code("yaml-symbol", "YAML gives its own meaning to a value that starts with a symbol such as `!` or `*`.")
YAML_COMMA = Code("yaml-comma", "Inside `[...]` and `{...}`, YAML ends a value at every comma.")
YAML_COMMENT = Code("yaml-comment", "YAML takes a space and `#` for the start of a comment, even in quoted words.")
DUPLICATE = Code("duplicate", "One name is given twice.")
LIMIT = Code("file-limit", "The file is too large, is nested too deeply, or repeats too much through aliases.")
NEWER_FORMAT = Code("newer-format", "The file was written for a later release of Riad.")
UNKNOWN_KEY = Code("unknown-key", "The key means nothing in this place.")
MISSING_KEY = Code("missing-key", "A key that is needed is not there.")
WRONG_VALUE = Code("wrong-value", "The value is not of the sort that its key takes.")
BAD_SHEET = Code(
    "bad-sheet", "A CSV file is no table of components: it lacks an id or a heading, or a cell is unclear."
)
BAD_NAME = Code("bad-name", "The name holds characters that a name can't, or is taken by the format.")
