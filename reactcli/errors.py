"""Failures that a user can mend. Each message names the cause and the way out."""


class ReactError(Exception):
    exit_code = 1


class UsageError(ReactError):
    """The command or call itself is wrong."""

    exit_code = 2


class NoModelChosenError(UsageError):
    """A key for a hosted model is set, and the user has not said whether to use it."""


class ReadError(ReactError):
    """One file cannot be read. The other files of an ingest go on."""


class PasswordError(ReadError):
    """The file is locked, and the password is missing or wrong."""


class StorageError(ReactError):
    """The library itself cannot be used, which no other input to a tool would mend."""


class ModelError(ReactError):
    """A model or its server failed."""


class UnreadableError(ModelError):
    """The model answers, but not in a form that can be read."""


class TooLargeError(ModelError):
    """The request exceeds what the model takes at once. A smaller one may work."""
