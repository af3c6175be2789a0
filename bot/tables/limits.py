"""The bounds on what one person or one game can take."""

OPEN_TABLES = 10  # that one person sits at
TABLES_A_DAY = 1000  # that one person joins
LOG_EVENTS = 2000  # in one game; an ordinary one has under 300
REMARKS = 10  # kept for one person in one game
TYPED = 100  # characters in a command's option
