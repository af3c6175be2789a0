"""One file for each family of games. `rules.py` lists them."""
