"""The bot as a real process, on a Discord that lives on loopback."""
