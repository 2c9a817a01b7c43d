"""Show the code that really runs."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown


def show_source(*functions: Callable[..., Any]) -> Markdown:
    """A fenced block, which Jupyter, GitHub and the HTML edition all highlight."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    return Markdown(f"```python\n{code}```")
