import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.host.settings import BadSetting, Settings

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "content",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\nDATABASE_URL=\r\n",
        "# mine\nexport DISCORD_TOKEN = 'a.b-c'  # secret\n",
        "DISCORD_TOKEN=Bot a.b-c \n",
        "DISCORD_TOKEN=“a.b-c”\n",
    ],
)
def test_dot_env_is_read_from_the_working_directory_as_people_save_it(
    tmp_path, monkeypatch, content
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"RATE_LIMIT": "60"})
    (tmp_path / ".env").write_bytes(content.encode())
    settings = Settings.load()
    assert (settings.token, settings.rate_limit) == ("a.b-c", 60)
    assert settings.database_name == str(tmp_path.resolve() / "gofish.db")


@pytest.mark.parametrize(
    "scheme", ["postgres", "postgresql", "postgresql+psycopg2", "postgresql+asyncpg"]
)
def test_postgres_urls_work_as_hosts_write_them(scheme):
    settings = Settings.parse(
        {"DATABASE_URL": f"{scheme}://me:p@ss@localhost:5/fish?sslmode=require"}
    )
    url = settings.database
    assert (url.drivername, url.password, url.host) == ("postgresql+psycopg", "p@ss", "localhost")
    assert "p@ss" not in repr(settings) + settings.database_name


@pytest.mark.parametrize(
    "given",
    [
        {"DATABASE_URL": "mysql://me:secret@localhost/fish"},
        {"DATABASE_URL": "secret"},
        {"DATABASE_URL": "sqlite:///:memory:"},
        {"DATABASE_URL": "sqlite://fish.db"},
        {"SHARD_COUNT": "two"},
        {"SHARD_IDS": "0"},
        {"SHARD_IDS": "0,2", "SHARD_COUNT": "2"},
        {"RATE_LIMIT": "0"},
        {"HEALTH_PORT": "65536"},
        {"PRIVACY_URL": "example.com"},
        {"DATABASE_URL": "sqlite:///~no-such-user/x.db"},
    ],
)
def test_a_bad_setting_is_named(given):
    with pytest.raises(BadSetting, match=next(iter(given))) as error:
        Settings.parse(given)
    assert "secret" not in str(error.value)


def test_processes_divide_the_rate_limit_by_their_shards():
    shares = [
        Settings.parse({"SHARD_COUNT": "3", "SHARD_IDS": ids}).rate_share for ids in ("0, 1", "2")
    ]
    assert shares == [33, 16]


def test_with_no_token_it_gives_the_steps(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "DISCORD_TOKEN": ""}
    done = subprocess.run(
        [sys.executable, "-m", "bot"], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert done.stderr.startswith(
        "DISCORD_TOKEN is not set.\n  1. Open https://discord.com/developers"
    )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("host", ["host", "me@host:5432"])
def test_an_at_sign_in_a_query_is_not_taken_for_the_host(host):
    settings = Settings.parse({"DATABASE_URL": f"postgresql://{host}/db?user=u&password=a@b"})
    assert (settings.database.host, settings.database.query["password"]) == ("host", "a@b")
    assert "@" not in settings.database_name


@pytest.mark.parametrize("form", ['"{}"', "'{}'", '"{}"  # mine'])
def test_values_are_read_with_the_quotes_that_docker_leaves_on(form):
    plain = {
        "DISCORD_TOKEN": "a.b-c",
        "DATABASE_URL": "postgresql://me:pw@localhost/fish",
        "SHARD_COUNT": "4",
        "SHARD_IDS": "0,1",
        "RATE_LIMIT": "",
        "HEALTH_PORT": "8080",
        "PRIVACY_URL": "https://example.com/#privacy",
    }
    assert Settings.parse({k: form.format(v) for k, v in plain.items()}) == Settings.parse(plain)


@pytest.mark.parametrize("rest", ["", "RATE_LIMIT=5\n", 'RATE_LIMIT="5"\n', 'OTHER=5"\n'])
def test_an_unclosed_quote_is_refused_by_its_line(tmp_path, monkeypatch, rest):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f'# mine\n\nDATABASE_URL="sqlite:///secret.db\n{rest}')
    with pytest.raises(BadSetting, match=r"^Line 3 of \.env .* unclosed quote\.$"):
        Settings.load()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("", None),
        ("80", ("127.0.0.1", 80)),
        ("0.0.0.0:80", ("0.0.0.0", 80)),
        ("[::1]:80", ("::1", 80)),
    ],
)
def test_health_is_off_or_on_loopback_unless_an_address_is_given(text, address):
    assert Settings.parse({"HEALTH_PORT": text}).health == address
