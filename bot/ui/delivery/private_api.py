"""The only use of discord.py's private API, and the reason that it is held to one minor version.

discord.py keeps each channel's rate limit for five minutes, and scans them all for every new
channel. With thousands of games that takes longer than the games, and nothing public clears them.
"""

import discord

KEPT = 200


def drop_idle_buckets(client: discord.Client) -> None:
    """Once there are many, forget the limits that have run out and that no call is waiting on."""
    buckets = client.http._buckets
    if len(buckets) >= KEPT:
        for key, bucket in list(buckets.items()):
            busy = bucket.outgoing or bucket._pending_requests or bucket._sleeping.locked()
            if not busy and (bucket.expires is None or bucket.is_expired()):
                del buckets[key]
