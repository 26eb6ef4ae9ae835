"""Plays in order to find faults in the rules. See docs/check.md."""
