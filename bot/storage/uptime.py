"""When the bot was down, so that the time can be given back to players."""

from sqlalchemy import Connection, delete, func, insert, select, update

from .schema import heartbeats, outages

Outages = list[tuple[float, float]]


def last_seen(db: Connection, shard: int) -> float | None:
    """When this shard last ran. A shard that is new takes the last time that any did."""
    own = db.scalar(select(heartbeats.c.seen).where(heartbeats.c.shard == shard))
    seen: float | None = own or db.scalar(select(func.max(heartbeats.c.seen)))
    return seen


def drop_future(db: Connection, now: float) -> None:
    """After the clock has been set back: no outage can end later than now."""
    db.execute(delete(outages).where(outages.c.began > now))
    db.execute(update(outages).where(outages.c.ended > now).values(ended=now))


def beat(db: Connection, shards: tuple[int, ...], now: float, down_since: float | None) -> Outages:
    """Record that these shards are running. Return every outage of any process, in order."""
    for shard in shards:
        mark = update(heartbeats).where(heartbeats.c.shard == shard).values(seen=now)
        if not db.execute(mark).rowcount:
            db.execute(insert(heartbeats), {"shard": shard, "seen": now})
    if down_since is not None and down_since < now:
        db.execute(insert(outages), {"began": down_since, "ended": now})
    merged: Outages = []
    for began, ended in db.execute(select(outages).order_by(outages.c.began)):
        if merged and began <= merged[-1][1]:
            began, earlier_end = merged.pop()
            ended = max(ended, earlier_end)
        merged.append((began, ended))
    return merged
