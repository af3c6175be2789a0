"""Many games at once as arrays, for training. A test holds it to the real game, move by move."""
