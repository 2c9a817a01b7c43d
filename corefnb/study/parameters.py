"""papermill only warns of a parameter that a notebook lacks. This makes it an error."""

from typing import Any

from corefnb.errors import CorefError


def refuse_unknown(namespace: dict[str, Any]) -> None:
    """Call with `globals()`, just after a parameters cell that ends with `_declared = dir()`.

    papermill sets its values between the two cells, so a new plain value is a stray parameter.
    The list is used once, which lets a reader run this cell again after making other names.
    """
    declared = namespace.pop("_declared", namespace)
    values = {name: value for name, value in namespace.items() if not name.startswith("_")}
    for name, value in values.items():
        if name not in declared and isinstance(value, str | int | float | list | dict | None):
            known = [
                other for other in declared if isinstance(values.get(other), str | int | float)
            ]
            raise CorefError(f"there is no parameter {name!r}; they are {', '.join(known)}")
