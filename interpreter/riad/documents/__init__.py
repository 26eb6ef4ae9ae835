"""Documents for people: one model of a page, and its writers for the terminal, Markdown and HTML."""
