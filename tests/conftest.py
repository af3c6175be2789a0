import os

import pytest
import sqlalchemy

from bot.host.settings import Settings
from tests.databases import scratch_database

POSTGRES = os.environ.get("GOFISH_TEST_POSTGRES")
os.environ["LANGUAGE"] = "en"  # for the console, whatever the machine speaks


def pytest_runtest_setup(item):
    if POSTGRES and item.get_closest_marker("sqlite"):
        pytest.skip("about SQLite alone")


@pytest.fixture
def database_url(tmp_path):
    """An empty database: SQLite, or one on the server that GOFISH_TEST_POSTGRES names."""
    with scratch_database(tmp_path, POSTGRES) as url:
        yield url


@pytest.fixture
def sql(database_url):
    """Run a statement on the bot's database from outside, and return its rows."""
    engine = sqlalchemy.create_engine(Settings.parse({"DATABASE_URL": database_url}).database)

    def run(statement, **values):
        with engine.begin() as db:
            result = db.execute(sqlalchemy.text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    run.engine = engine
    yield run
    engine.dispose()
