"""The Go Fish Discord bot."""
