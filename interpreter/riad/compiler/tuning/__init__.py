"""Makes a faster copy of a routine that is called often: folded and inlined, then tidied, then flattened.

A tuned routine stops at the same points, with the same frames, as the plain one.
"""
