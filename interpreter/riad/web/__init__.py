"""The playtest table: a local web server, and a page drawn from a ruleset's own declarations."""
