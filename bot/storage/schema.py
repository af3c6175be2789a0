"""The database's tables as they are now. Each change needs a migration."""

from sqlalchemy import Column, Index, MetaData, Table, false
from sqlalchemy.types import BigInteger, Boolean, Double, Integer, LargeBinary, Text

metadata = MetaData()


def _keys(*names: str) -> list[Column[int]]:
    # In SQLite only a plain INTEGER key is the row's own 64-bit id.
    kind = BigInteger().with_variant(Integer, "sqlite")
    return [Column(name, kind, primary_key=True, autoincrement=False) for name in names]


games = Table(
    "games",
    metadata,
    *_keys("id"),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("open_channel", BigInteger, index=True, unique=True),  # null once the table has ended
    Column("version", Integer, nullable=False),
    Column("due", Double, index=True),  # its next deadline
    Column("unshown", Integer, index=True),  # null once its messages match; else `Unshown`
    Column("ended", Double, index=True),
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("mail", LargeBinary),  # its `Addresses`
)

# Which games name each person.
seats = Table(
    "seats",
    metadata,
    *_keys("game_id", "user_id"),
    Column("joined", Double, nullable=False),
    Column("playing", Boolean, nullable=False),
    Index("ix_seats_joined", "user_id", "joined"),
    Index("ix_seats_playing", "user_id", "playing"),
)

tallies = Table(
    "tallies",
    metadata,
    *_keys("guild_id", "period", "user_id"),  # a period is 0 for all time, or a month as 202701
    Column("name", Text, nullable=False),
    Column("rating", Integer),
    Column("tally", LargeBinary, nullable=False),
    Index("ix_tallies_rating", "guild_id", "period", "rating", "user_id"),
    Index("ix_tallies_user", "user_id"),
    Index("ix_tallies_period", "period"),
)

# Head to head, once for each pair of people: `low` is the smaller user id.
duels = Table(
    "duels",
    metadata,
    *_keys("guild_id", "low", "high"),
    Column("low_wins", Integer, nullable=False),
    Column("high_wins", Integer, nullable=False),
    Column("ties", Integer, nullable=False),
    Index("ix_duels_low", "low"),
    Index("ix_duels_high", "high"),
)

guilds = Table(
    "guilds",
    metadata,
    *_keys("id"),
    Column("options", LargeBinary),
    Column("removed", Double),  # when the bot was removed from it
)

profiles = Table(
    "profiles", metadata, *_keys("user_id"), Column("profile", LargeBinary, nullable=False)
)

# Challenges that have not been accepted, for a day. The two people are keyed hashes.
challenges = Table(
    "challenges",
    metadata,
    *_keys("challenger", "target", "number"),
    Column("made", Double, nullable=False, index=True),
    Column("declined", Boolean, nullable=False),
    Index("ix_challenges_target", "target"),
)

# Each person's attempt at each day's deal.
dailies = Table(
    "dailies",
    metadata,
    *_keys("day", "user_id"),
    Column("game_id", BigInteger, nullable=False),
    Column("books", Integer),  # null until it is finished
    Column("streak", Integer),  # as it was then, since the days before it will expire
    Index("ix_dailies_user", "user_id"),
)

# The places where each person has opened a day's deal. Their score shows in those.
daily_names = Table(
    "daily_names",
    metadata,
    *_keys("day", "guild_id", "user_id"),
    Column("name", Text, nullable=False),
    Column("hidden", Boolean, nullable=False, server_default=false()),  # by an unranking or a ban
    Index("ix_daily_names_user", "user_id"),
)

# Keyed hashes of those who had a day's deal and were then erased, until that day ends.
erased_dailies = Table("erased_dailies", metadata, *_keys("day", "person"))

secrets = Table("secrets", metadata, *_keys("id"), Column("secret", LargeBinary, nullable=False))

heartbeats = Table("heartbeats", metadata, *_keys("shard"), Column("seen", Double, nullable=False))

outages = Table(
    "outages",
    metadata,
    Column("began", Double, nullable=False),
    Column("ended", Double, nullable=False),
)
