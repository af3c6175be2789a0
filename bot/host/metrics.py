"""What the bot counts. No label holds a name, an id or a card."""

from prometheus_client import Counter, Histogram

GAMES_STARTED = Counter("gofish_games_started", "Games dealt")
GAMES_ENDED = Counter("gofish_games_ended", "Games ended", ["ending"])
ASKS = Counter("gofish_asks", "Asks made by people")
ANSWER_TIME = Histogram(
    "gofish_answer_seconds",
    "From receiving a command or tap until Discord has its first response",
    buckets=(0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3),
)
QUEUE_DELAY = Histogram(
    "gofish_queue_delay_seconds",
    "How long a call waited for room under Discord's rate limits",
    buckets=(0.01, 0.1, 1, 5, 15, 60, 300),
)
DISCORD_ERRORS = Counter("gofish_discord_errors", "Requests that failed", ["status"])
