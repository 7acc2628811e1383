"""What the package raises and warns with."""

import builtins

UNEXPECTED = 1
USAGE = 2
BAD_DATA = 3


class Error(Exception):
    """A call could not be done. Its text is the command's message, and `code` its exit code."""

    __module__ = "hankelite"

    def __init__(self, message: str, code: int = BAD_DATA) -> None:
        super().__init__(message)
        self.code = code


class KeywordError(Error, TypeError):
    """An unknown or missing keyword, which Python's own functions answer with a TypeError."""


class Warning(builtins.UserWarning):
    """A warning of the command's."""

    __module__ = "hankelite"
