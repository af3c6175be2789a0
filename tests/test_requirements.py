"""What the project says that it needs, and what a host is told when something is missing."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.test_docs import ROOT, page
from tests.wire.rest import TOKEN

PROJECT = tomllib.loads(page("pyproject.toml"))["project"]


def test_each_floor_is_the_tested_version_and_each_cap_has_a_reason():
    pins = map(Requirement, page("constraints.txt").splitlines()[1:])
    tested = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for line in (line for line in group if not line.startswith("gofish[")):
            needed = Requirement(line)
            floors = [bound.version for bound in needed.specifier if bound.operator != "<"]
            assert floors == [tested[canonicalize_name(needed.name)]], line
            if "<" in line or "==" in line:
                assert f'"{line}",  # ' in page("pyproject.toml")


def test_every_file_asks_for_the_same_python():
    version = page(".python-version").strip()
    assert PROJECT["requires-python"] == f">={version}"
    for name in ("Dockerfile", "README.md", "fish.py", ".ci/run"):
        assert set(re.findall(r"(?i)python[ :]?(3\.\d+)", page(name))) == {version}, name


@pytest.mark.parametrize(
    ("module", "flags", "settings", "install"),
    [
        ("prometheus_client.aiohttp", [], {"HEALTH_PORT": "8080"}, "."),
        ("PIL", [], {}, "."),
        ("psycopg", [], {"DATABASE_URL": "postgresql://127.0.0.1/fish"}, '".[postgres]"'),
        ("simcord", ["--demo"], {}, '".[demo]"'),
    ],
)
def test_a_missing_module_is_named_with_what_installs_it(
    module, flags, settings, install, tmp_path
):
    without = (
        f"import sys; sys.modules[{module!r}] = None; import bot.__main__ as m; exit(m.main())"
    )
    shim = ROOT / "tests/wire/shim"  # should it start after all, it cannot reach Discord
    env = {"PYTHONPATH": f"{shim}:{ROOT}", "LOOPBACK_PORT": "0", "DISCORD_TOKEN": TOKEN} | settings
    done = subprocess.run(
        [sys.executable, "-c", without, *flags],
        env=env,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=30,
    )
    said = done.stderr.splitlines()[-1]
    assert (done.returncode, module in said, said.split()[-1]) == (2, True, install)
