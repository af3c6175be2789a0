"""The loopback Discord's limits. Discord publishes no sizes, so these are only plausible."""

import time

from tests.messages import broken_limits, text_of

# Calls, and the seconds of the window.
BUCKETS = {
    "channel": (5, 5),
    "token": (5, 2),
    "old": (3, 6),  # edits to messages over an hour old, in one channel
    "dm": (5, 5),
    "thread": (50, 300),
    "emoji": (100, 60),
    "read": (50, 1),
}


class Refusal(Exception):
    """An error answer: its status and Discord's code."""


class Limited(Refusal):
    def __init__(self, seconds, code=0):
        super().__init__(429, code)
        self.seconds = seconds


class Buckets:
    """`tempo` scales every window, so that a test need not wait as long as a player would."""

    def __init__(self, tempo):
        self.tempo, self.sizes, self._windows = tempo, dict(BUCKETS), {}

    def take(self, method, template, args, headers):
        """Count a call, and fill in the headers of its answer."""
        if not (name := _bucket(method, template)):
            return
        major = args.get("webhook_token") or args.get("channel_id")
        limit, left, seconds = self._spend(name, major)
        headers |= {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, left)),
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": f"{seconds + 0.0005:.3f}",
        }
        if left < 0:
            raise Limited(seconds)
        if (name, method) == ("channel", "PATCH") and _age(int(args["message_id"])) > 3600:
            _, left, seconds = self._spend("old", major)
            if left < 0:  # no header tells of this one
                raise Limited(seconds, 30046)

    def _spend(self, name, major):
        (limit, window), now = self.sizes[name], time.monotonic()
        used, ends = self._windows.get((name, major), (0, 0))
        if ends <= now:
            used, ends = 0, now + window * self.tempo
        self._windows[name, major] = used + 1, ends
        return limit, limit - used - 1, ends - now


def _bucket(method, template):
    if template.startswith("/interactions"):
        return None
    if template.startswith("/webhooks"):
        return "token"
    if method in ("GET", "PUT"):
        return "read"
    own = {"channels": "dm", "threads": "thread", "emojis": "emoji"}
    return own.get(template.rpartition("/")[2], "channel")


def _age(snowflake):
    return time.time() - ((snowflake >> 22) + 1420070400000) / 1000


def check_size(body):
    if len(text_of(body).encode()) > 10_000:
        raise Refusal(500, 0)
    if broken_limits(body):
        raise Refusal(400, 50035)
