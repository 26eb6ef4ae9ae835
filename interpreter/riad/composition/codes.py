"""What can be wrong in how a game's files and its modules fit together."""

from riad.diagnostics import Code

MISSING_FILE = Code("missing-file", "`include` or `components` names a file that isn't there.")
OUTSIDE_FOLDER = Code("outside-folder", "Rules may read only files in their own folder and the game's.")
TOO_MANY = Code("too-many", "There are too many files, or paths with `*` reach too many places.")
MISSING_MODULE = Code("missing-module", "A required module is neither beside the file nor among the game's.")
WRONG_GAME = Code("wrong-game", "The module was written for another game.")
MODULE_CYCLE = Code("module-cycle", "Modules require or override each other in a circle.")
INCOMPATIBLE = Code("incompatible-modules", "A module says that it can't be played with another that is loaded.")
CONFLICT = Code("conflict", "Two modules write the same thing, and neither requires or overrides the other.")
BAD_PATH = Code("bad-path", "The path leads to nothing, or to several things of one name.")
BAD_CHANGE = Code("bad-change", "What is at the path can't be changed in this way.")
SHADOWS = Code("same-name", "A module declares a second thing under one of the game's names.", "warning")
NO_CHANGE = Code("no-change", "A patch or a modifier leaves its value as it was.", "warning")
STALE_WORDS = Code(
    "stale-words", "A rule is changed under a title or text that was written for the old one.", "warning"
)
WRONG_VERSION = Code("wrong-version", "A required module's version is outside the range that is asked for.")
UNKNOWN_MODULE = Code("unknown-module", "The name is nearly that of a module, so it is probably misspelt.", "warning")
