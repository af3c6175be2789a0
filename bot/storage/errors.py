"""The ways storage fails."""


class StorageError(Exception):
    """The database refused or could not be reached. Nothing was changed."""


class Unusable(StorageError):
    """The database cannot serve the bot until its host changes something."""


class Unconfirmed(StorageError):
    """The connection broke during a commit, so the change may or may not have been made."""


class NewerSave(Exception):
    """A later version of the bot wrote this game."""


class Unreadable(Exception):
    """A saved game is damaged."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
