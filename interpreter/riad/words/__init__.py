"""Says rules in players' words. It reads the syntax trees, and what the checker found their names to mean."""
