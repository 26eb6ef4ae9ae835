"""Tools for reading, checking and starting rules: show, diff, rulebook, schemas, warnings and templates."""
