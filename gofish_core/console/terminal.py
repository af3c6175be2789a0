"""The real screen and keyboard."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ..text import language_of
from .drawing import Style
from .screen import Clear, Output, Pause
from .sitting import LINE_LIMIT

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios
    import tty

PACE = 1.5  # seconds to read one turn
_QUIET = 0.3  # keys closer together than this are all one skip


def choose_style(plain: bool) -> Style:
    unicode = sys.stdout.encoding.lower().startswith("utf")
    if plain or not _is_screen() or not unicode:
        return Style()
    columns, rows = os.get_terminal_size()
    return Style(False, not os.environ.get("NO_COLOR"), columns or 80, rows or 24)


def system_language() -> str:
    """As gettext chooses: the first of these that is set decides, and `LANGUAGE` is a list."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    codes = next(filter(None, map(os.environ.get, names)), "").split(":")
    return next(filter(None, map(language_of, codes)), "en")


def read_line(prompt: str) -> str:
    """A line, cut short once it is too long to be read, so that no input can fill the memory."""
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(LINE_LIMIT + 2)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 20)
    if not sys.stdin.isatty():
        print()  # nobody pressed Enter
    return line.rstrip("\r\n")


def show(output: Sequence[Output]) -> None:
    """Print the lines, and make the pauses until a key is pressed."""
    if not sys.stdin.isatty() or all(isinstance(item, str) for item in output):
        return _print(output, None)
    with _keys() as pressed:
        return _print(output, pressed)


def _print(output: Sequence[Output], pressed: Callable[[float], bool] | None) -> None:
    skipped = False
    for item in output:
        if isinstance(item, Clear):
            _clear()
            if pressed:
                pressed(0)  # an Enter too many must not show the next person's hand
        elif not isinstance(item, Pause):
            print(item)
        elif pressed and not skipped:
            # With wrapping off, each line takes one row, so that exactly these can be erased.
            print("\x1b[?7l" + "\n".join(item.lines) + "\x1b[?7h", flush=True)
            try:
                skipped = pressed(PACE)
            finally:
                print(f"\x1b[{len(item.lines)}A\r\x1b[J", end="")
    sys.stdout.flush()
    while pressed and skipped and pressed(_QUIET):
        pass


def _is_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _clear() -> None:
    if _is_screen():
        print("\x1b[H\x1b[2J\x1b[3J", end="")  # scrollback last, as clearing may add to it
    else:
        print("\n" * (100 if sys.stdout.isatty() else 1), end="")


@contextmanager
def _keys() -> Iterator[Callable[[float], bool]]:
    """Give a function that waits so many seconds for keys, and swallows them unseen."""
    if sys.platform == "win32":

        def pressed(seconds: float) -> bool:
            end = time.monotonic() + seconds
            while not (hit := msvcrt.kbhit()) and time.monotonic() < end:
                time.sleep(0.02)
            while msvcrt.kbhit():
                msvcrt.getwch()
            return hit

        yield pressed
    else:

        def pressed(seconds: float) -> bool:
            ready = select.select([sys.stdin], [], [], seconds)[0]
            return bool(ready and os.read(sys.stdin.fileno(), 4096))

        usual = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield pressed
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)
