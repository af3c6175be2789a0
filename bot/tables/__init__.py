"""Lobbies, seats, timers and results. Nothing here knows Discord."""
