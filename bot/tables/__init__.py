"""What can happen at a table: the use cases and their rules. Nothing here knows of Discord."""
