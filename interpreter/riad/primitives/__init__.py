"""What compiled rules call: built-in functions, costs, chance and the moving of pieces."""
