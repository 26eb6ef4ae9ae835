from riad.diagnostics import Code

BAD_HINT = Code("bad-hint", "A `look` holds something that the table can't use, and so ignores.", "warning")
