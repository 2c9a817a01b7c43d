"""The one error, and the one warning, that corefnb raises on purpose."""

from math import inf, isfinite
from numbers import Real


class CorefError(ValueError):
    """Bad input. The message names the file, the place and the cause.

    >>> import corefnb
    >>> try:
    ...     corefnb.resolve("Ada sold her boat.", threshold=2)
    ... except CorefError as error:
    ...     print(error)
    the threshold must be a number from 0 to 1, not 2
    """


class CorefWarning(UserWarning):
    """Something in the input could not be carried into the output as it was.

    To stop at such a loss, make it an error:

    >>> import warnings
    >>> from corefnb import Document, formats
    >>> with warnings.catch_warnings(action="error", category=CorefWarning):
    ...     formats.render(Document.from_tokens([["New York"]]), "conll")
    Traceback (most recent call last):
    corefnb.errors.CorefWarning: document text: a token has a space in it, ...
    """


def check_number(name: str, value: float, most: float = inf) -> None:
    """Refuse all but a finite number from 0 to `most`."""
    if not (isinstance(value, Real) and isfinite(value) and 0 <= value <= most):
        limit = "upwards" if most == inf else f"to {most}"
        raise CorefError(f"{name} must be a number from 0 {limit}, not {value!r}")
