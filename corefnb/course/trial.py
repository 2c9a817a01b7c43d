"""Call a student's function, and watch what it prints, where it fails and what it borrows."""

import io
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any


class _Tail(io.TextIOBase):
    """Keeps only the end of what is written, however long a loop goes on."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-2000:]
        return len(text)


class Trial:
    """Stands in for `function`. `borrowed` is the first function of corefnb, or of a chapter,
    that it has called outside the `allowed` modules."""

    def __init__(self, function: Callable[..., Any], allowed: tuple[str, ...] = ()) -> None:
        self.function, self.allowed = function, (__name__, *allowed)
        self.borrowed, self._printed = "", _Tail()

    def __call__(self, *arguments: Any) -> Any:
        self._printed.text, tracer = "", sys.gettrace()
        with redirect_stdout(self._printed), redirect_stderr(self._printed):
            sys.settrace(self._notice)
            try:
                return self.function(*arguments)
            finally:
                sys.settrace(tracer)

    def _notice(self, frame: FrameType, event: str, _: Any) -> None:
        module, code = frame.f_globals.get("__name__", ""), frame.f_code
        is_ours = module.startswith("corefnb.") or code.co_filename.startswith("<chapter ")
        if is_ours and not self.borrowed and not module.startswith(self.allowed):
            self.borrowed = f"{module}.{code.co_qualname.removesuffix('.__init__')}"

    def printed(self) -> str:
        """The end of what the latest call printed, to show above a verdict."""
        lines = self._printed.text.splitlines()[-10:]
        shown = "".join(f"  | {line[:200]}\n" for line in lines)
        return shown and f"On this example, the last that it printed was:\n{shown}"

    def failure(self, error: BaseException) -> str:
        """An exception, with the innermost line of the student's own that led to it."""
        own = getattr(self.function, "__globals__", None)
        steps = [
            step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is own
        ]
        where = "".join(
            f", at line {frame.lineno}, in {frame.name}: {frame.line}"
            for frame in traceback.StackSummary.extract(iter(steps[-1:]))
        )
        return f"{type(error).__name__} ({str(error)[:200]}){where}"

    def report(self, work: Callable[["Trial"], Any]) -> dict[str, Any]:
        """What comes of `work`, which calls the function, as data that the marker can be sent."""
        try:
            answers, problem = work(self), ""
        except NotImplementedError:
            answers, problem = None, "not written yet"
        except (Exception, SystemExit) as error:
            answers, problem = None, f"raised {self.failure(error)}"
        return {"answers": answers, "problem": problem, "borrowed": self.borrowed}


def on_examples(function: Callable[..., Any], given: list[list[Any]]) -> dict[str, Any]:
    return Trial(function).report(lambda trial: [trial(*arguments) for arguments in given])
