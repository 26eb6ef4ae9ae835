"""The reference engine: it keeps logs, explains faults, and serves scenarios, the table and users' own bots."""
