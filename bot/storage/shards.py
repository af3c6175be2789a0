"""Which servers a process looks after, when several share the database."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Integer, literal, true


class Shards(NamedTuple):
    """Some of the bot's shards. Shard 0 also has the games played in DMs."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def shared(self) -> bool:
        return len(self.ids) < self.total

    def owns(self, guild: int) -> bool:
        return (guild >> 22) % self.total in self.ids

    def owning(self, guild: ColumnElement[int]) -> ColumnElement[bool]:
        """`owns`, as SQL."""
        if not self.shared:
            return true()
        return (guild.bitwise_rshift(literal(22, Integer)) % self.total).in_(self.ids)
