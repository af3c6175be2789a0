"""The console game as text in and text out. `terminal` does the reading and printing."""
