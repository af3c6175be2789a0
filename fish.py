#!/usr/bin/env python3
"""Go Fish in a terminal. Needs only Python 3.14 or later."""

import os
import sys
from random import Random, SystemRandom

if sys.version_info < (3, 14):  # before the core is imported, which an older Python cannot do
    import gettext

    locales = os.path.join(os.path.dirname(__file__), "gofish_core", "text", "locales")
    _ = gettext.translation("gofish", locales, fallback=True).gettext
    too_old = _("Go Fish needs Python 3.14 or later, and this is Python {version}.")
    print(too_old.format(version="{}.{}".format(*sys.version_info)), file=sys.stderr)
    sys.exit(2)

from gofish_core import GoFishError
from gofish_core.console import arguments
from gofish_core.console.setup import Setup
from gofish_core.console.sitting import Sitting
from gofish_core.console.terminal import choose_style, read_line, show, system_language
from gofish_core.text import Words
from gofish_core.text.errors import explain


def play(setup: Setup) -> None:
    sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    rng = SystemRandom() if setup.seed is None else Random(setup.seed)
    style = choose_style(setup.plain)
    sitting = Sitting(Words(setup.lang, spelled=style.plain), setup, style, rng)
    try:
        while not sitting.done:
            show(sitting.output())
            sitting.enter(read_line(sitting.prompt))
        show(sitting.output())
    except (EOFError, KeyboardInterrupt):
        print()
    sys.stdout.flush()


def main() -> int:
    if sys.stdout:  # it may lack some of a language's letters
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    words = Words(system_language())
    setup = Setup(lang=words.locale)
    try:
        if flags := sys.argv[1:]:
            words = Words(arguments.language_asked(flags) or words.locale)
            setup = arguments.read_arguments(words, flags)
        if not sys.stdin or not sys.stdout:
            raise ValueError(words.say("The game needs its input and its output to be open."))
    except ValueError as error:
        print(explain(words, error) if isinstance(error, GoFishError) else error, file=sys.stderr)
        return 2
    try:
        play(setup)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would fail too
        if not isinstance(error, BrokenPipeError):
            print(words.say("The game cannot go on: {why}.", why=error.strerror), file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
