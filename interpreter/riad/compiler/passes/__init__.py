"""Rewrites of a placed routine. Each keeps its meaning, faults included, and depends on nothing but the rules."""
