"""The one error, and the one warning, that corefnb raises on purpose."""


class CorefError(ValueError):
    """Bad input. The message names the file, the place and the cause."""


class CorefWarning(UserWarning):
    """Something in the input could not be carried into the output as it was."""
