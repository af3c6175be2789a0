"""The database: schema, SQL, the save format and migrations."""
