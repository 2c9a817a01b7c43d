"""The `corefnb` command, as a process of its own."""

import signal
import sys

from corefnb.cli import main


def run() -> int:
    # Exit as after Ctrl-C, so that workers are stopped and unfinished files removed.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    return main()


if __name__ == "__main__":
    raise SystemExit(run())
