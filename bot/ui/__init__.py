"""Commands, buttons, layouts, and the delivery of tables and hands."""
