"""The rules by brute force. Nothing here calls a solver, a model or the referee."""
