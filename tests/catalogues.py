"""Bring every `.po` file up to the source and compile it: `python -m tests.catalogues`."""

import ast
import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gofish_core.words import LANGUAGES, LOCALES

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
_MARKERS = {"say": 1, "phrase": 1, "_": 1, "count": 2}  # and how many messages each is given
_HEADER = "# A machine translation. To correct it, see docs/languages.md."


@cache
def template():
    """Each message in the source, with the files that use it."""
    found = Catalog()
    for path in sorted(
        [ROOT / "fish.py", *ROOT.glob("bot/**/*.py"), *ROOT.glob("gofish_core/**/*.py")]
    ):
        calls = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            wanted = _MARKERS.get(getattr(call.func, "attr", getattr(call.func, "id", "")), 0)
            texts = tuple(getattr(argument, "value", None) for argument in call.args[:wanted])
            if wanted and len(texts) == wanted and all(isinstance(t, str) and t for t in texts):
                where = [(path.relative_to(ROOT).as_posix(), None)]
                found.add(texts if texts[1:] else texts[0], locations=where)
    return found


def po_file(code):
    return Path(LOCALES, code, "LC_MESSAGES", "gofish.po")


def read(code):
    if not po_file(code).exists():
        facts = {"project": "gofish", "version": "", "last_translator": "", "language_team": ""}
        return Catalog(code, header_comment=_HEADER, fuzzy=False, msgid_bugs_address="", **facts)
    with po_file(code).open("rb") as file:
        return read_po(file, code)


def compiled(catalogue):
    write_mo(out := io.BytesIO(), catalogue)
    return out.getvalue()


def write(catalogue):
    path = po_file(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # a translation may choose its own forms of a placeholder
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(str(catalogue.locale))))


def updated(code):
    catalogue = read(code)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


if __name__ == "__main__":
    for code in TRANSLATED:
        write(updated(code))
