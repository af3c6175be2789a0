"""People who tap and type anything, against the real bot. See `docs/architecture.md`."""
