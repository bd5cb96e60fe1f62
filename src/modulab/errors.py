"""The one exception that commands report without a traceback."""


class InputError(ValueError):
    """A file, setting or option that the user has to correct. The message names it."""
