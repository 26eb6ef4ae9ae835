"""Resolves names, checks types and lowers a composed ruleset to the IR."""
