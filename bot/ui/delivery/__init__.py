"""Getting messages to Discord, and keeping them true."""
