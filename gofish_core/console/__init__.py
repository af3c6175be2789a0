"""The console game as text in and text out. `fish.py` does the reading and printing."""
