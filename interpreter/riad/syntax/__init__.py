"""From the text of a YAML value to a syntax tree."""
