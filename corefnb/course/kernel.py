"""Run untidy code in a kernel that is restarted whenever the code hangs it or kills it."""

import ast
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from corefnb.study.kernels import OwnKernelManager

# Evaluates an expression to JSON, whatever names the student has rebound.
_AS_JSON = (
    "__import__('json').dumps({}, default=lambda x: x.tolist() if hasattr(x, 'tolist') else [*x])"
)


class Kernel:
    def __init__(self, folder: str, timeout: float) -> None:
        self.manager = OwnKernelManager()
        self.manager.start_kernel(cwd=folder, stdout=DEVNULL, stderr=DEVNULL)
        self.client = self.manager.client()
        self.client.start_channels()
        self.timeout = timeout
        self.history: list[str] = []

    def _send(self, code: str, **expressions: str) -> dict[str, Any]:
        """The reply. Its status is `ok`, `error`, `timeout` or `crash`."""
        self.client.execute(
            code, silent=True, user_expressions=expressions, allow_stdin=False, stop_on_error=False
        )
        deadline = time.monotonic() + self.timeout
        while (alive := self.manager.is_alive()) and time.monotonic() < deadline:
            with suppress(Empty):
                reply = dict(self.client.get_shell_msg(timeout=0.2)["content"])
                if any(item["source"] == "ask_exit" for item in reply.get("payload", ())):
                    alive = False
                    break
                if "execution_count" in reply:
                    return reply
        self.manager.restart_kernel(now=True)
        self.client.wait_for_ready(60)
        past, self.history = self.history, []
        for earlier in past:
            self.run(earlier)
        return {"status": "timeout" if alive else "crash"}

    def run(self, code: str) -> str:
        """`ok`, `timeout`, `crash`, or the name of the exception that the code raised."""
        reply = self._send(code)
        if reply["status"] in ("ok", "error"):
            self.history.append(code)
        return str(reply.get("ename", reply["status"]))

    def value(self, expression: str) -> tuple[str, Any]:
        reply = self._send("", answer=_AS_JSON.format(expression))
        answer = reply.get("user_expressions", {}).get("answer", reply)
        if answer["status"] != "ok":
            return answer.get("ename", answer["status"]), None
        return "ok", json.loads(ast.literal_eval(answer["data"]["text/plain"]))


@contextmanager
def kernel(timeout: float) -> Iterator[Kernel]:
    """A fresh kernel, working in a scratch folder."""
    with TemporaryDirectory() as folder:
        running = Kernel(folder, timeout)
        try:
            running.client.wait_for_ready(60)
            yield running
        finally:
            running.client.stop_channels()
            running.manager.shutdown_kernel(now=True)
