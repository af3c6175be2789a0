"""Everything that knows of Discord."""
