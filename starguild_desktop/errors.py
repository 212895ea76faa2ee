"""The errors that the app shows to its user as they are."""


class Refusal(Exception):
    """A request that changed nothing. The message is a plain sentence that names the cause."""


class StorageError(Refusal):
    """The library could not be opened, read or written."""


class Damaged(StorageError):
    """The library's file is not a sound database."""
