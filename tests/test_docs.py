"""The docs' examples run, and their reference tables match the code."""

import re
from pathlib import Path

import discord
import pytest
from dotenv import dotenv_values

import gofish_core
from bot.host.settings import DEFAULTS
from gofish_core import PRESETS
from gofish_core.console.flags import FLAGS, HOUSE_FLAGS
from tests.bot.conftest import world  # noqa: F401

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def rows(name, first_cell):
    """The cells of each table row whose first matches, without their backticks."""
    lines = re.findall(r"^\| (.*) \|$", page(name).replace("`", ""), re.MULTILINE)
    cells = ([cell.strip() for cell in line.split("|")] for line in lines)
    return [row for row in cells if re.match(first_cell, row[0])]


@pytest.mark.parametrize(
    ("name", "prints"),
    [
        ("README.md", [r"\([01],\)"]),
        ("docs/library.md", [".*not your turn.*", r"\d+\.\d ± \d+\.\d"]),
    ],
)
def test_the_examples_run(name, prints, capsys):
    examples = re.findall(r"```python\n(.*?)```", page(name), re.DOTALL)
    for example, printed in zip(examples, prints, strict=True):
        exec(example.replace("deals=250", "deals=10"), {})
        assert re.fullmatch(printed, capsys.readouterr().out.strip())


def test_the_library_page_names_everything_public():
    assert all(re.search(rf"`{name}\b", page("docs/library.md")) for name in gofish_core.__all__)


async def test_the_commands_are_those_that_the_bot_registers(world):  # noqa: F811
    def usage(command):
        options = (p.name if p.required else f"[{p.name}]" for p in command.parameters)
        return " ".join([f"/{command.qualified_name}", *options])

    commands = world.env.bot.tree.walk_commands()
    registered = {usage(c) for c in commands if isinstance(c, discord.app_commands.Command)}
    assert {row[0] for row in rows("docs/playing.md", "/")} == registered


def test_the_settings_and_their_defaults_are_the_bots():
    assert {row[0]: row[1] for row in rows("docs/hosting.md", "[A-Z_]+$")} == DEFAULTS
    assert dotenv_values(ROOT / ".env.example") == DEFAULTS


def test_the_flags_and_presets_are_the_consoles():
    assert [row[0].split()[0][2:] for row in rows("docs/console.md", "--")] == list(FLAGS)
    listed = {row[1][2:]: row[2:] for row in rows("docs/rules.md", "") if row[1].startswith("--")}
    assert listed.keys() == HOUSE_FLAGS.keys()
    for flag, (option, values) in HOUSE_FLAGS.items():
        presets = [getattr(rules, option) for rules in PRESETS.values()]
        assert [values[text] for text in listed[flag]] == presets


def test_every_link_leads_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page(path)):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
