"""Why something a person tried was not done."""

from enum import Enum

from gofish_core.text import phrase as _


class Refusal(Enum):
    """Each value is the message that the person gets.

    None names a button of the public table, which may be in another language than theirs.
    """

    NO_TABLE = _("There is no game here. Type `/gofish start` to open one.")
    GONE = _("That game is no longer here. Type `/gofish start` to open another.")
    BUSY = _("There is already a table here. Type `/gofish table` to see it.")
    ENDED = _("That game is over. Type `/gofish start` to open another.")
    NOT_ENDED = _("That has to wait until the game is over.")
    NOT_DEALT = _("The cards are not dealt yet. The host deals when everyone is in.")
    DEALT = _("The cards are already dealt, so it is too late for that.")
    NOT_SEATED = _(
        "You are not playing at this table. "
        "You can join it in <#{channel}>, by its button or with `/gofish join`."
    )
    ONLOOKER = _("You are not playing at this table.")
    LEFT = _(
        "You left this game, so you come last. "
        "To play on all the same, join it in <#{channel}>, by its button or with `/gofish join`."
    )
    SEATED = _("You already have a seat at this table.")
    REMOVED = _("You were removed from this table. You can join the next one.")
    SEAT_TAKEN = _("Someone else has your seat now. You can join the next game.")
    NO_TAKEOVER = _("The seats in this game are closed. You can join the next one.")
    FULL = _("This table is full: these rules seat {seats}.")
    NO_COMPUTER_SEAT = _("No seat that can still play is free. You can join the next game.")
    HOST_ONLY = _("The rules and the computers are up to the host, {name}.")
    HOST_DEALS = _("That is up to the host, {name}. If they stay idle, you can deal <t:{when}:R>.")
    OVER_AT_DEAL = _(
        "These rules end the game as it is dealt. Change the cards dealt or the ending."
    )
    NOT_FROM_HERE = _(
        "There is no game in this DM. To do that in a server's game, type it in the game's channel."
    )
    STILL_PLAYING = _(
        "This game is rated and {name} has not missed a turn, so only a moderator who is not "
        "playing can remove them."
    )
    CANNOT_STOP = _(
        "You have no seat in this game. While people are playing it, only a moderator who took "
        "no part can stop it."
    )
    CANNOT_STOP_YET = _(
        "You have no seat at this table. If nobody plays, you can stop it <t:{when}:R>."
    )
    HOST_CLOSES = _("Only the host, {name}, can close this lobby. `/gofish leave` takes you out.")
    TARGET_CHANGED = _("You had just chosen another player, so that tap played nothing.")
    TOO_SOON = _("That tap came right after your last one, so it played nothing.")
    TWO_ONLY = _("This table is for its two players alone, and deals when both are in.")
    NO_RIVAL = _(
        "Challenge another person, in a chat that they can see. `/gofish start` plays the computer."
    )
    NOT_HERE = _("{name} cannot see this channel, so they could not accept a challenge here.")
    CHALLENGED_THERE = _("{name} has already challenged you, so accept it in <#{channel}>.")
    DECLINED = _("{name} declined your challenge. You can challenge them again <t:{when}:R>.")
    TOO_MANY_CHALLENGES = _(
        "Your challenges that nobody accepted have reached the day's limit of {limit}."
    )
    DAILY_OPEN = _(
        "There is no table here. "
        "Your daily deal is played by its buttons: `/gofish daily` shows them."
    )
    DAILY_ERASED = _("You had today's deal before you were erased. The next opens <t:{when}:R>.")
    STILL_SECRET = _("Others are still playing this deal, so that opens <t:{when}:R>.")
    STILL_READING = _("I am still going over that game for you. Try again in a moment.")
    THREAD_OPENING = _("A thread is already being opened for you.")
    OWN_RECORD_ONLY = _("In a DM you can see only your own record.")
    CANNOT_REMOVE = _("Only the host or someone with Manage Messages can remove a player.")
    MANAGE_SERVER = _("Only someone with Manage Server can do that, in that server.")
    NO_DEFAULTS = _(
        "Only a server that has added the bot has defaults. Here, each table's host sets its rules."
    )
    NO_BOARD = _("Games in DMs are not rated. Type `/gofish leaderboard` in a server or group.")
    NOT_RANKED = _("{name} is not on the leaderboard or in the daily standings here.")
    OLD_PAGE = _("That page is out of date. Open the leaderboard again to share it.")
    REMOVE_SELF = _("To go yourself, type `/gofish leave`.")
    ALREADY_REMOVED = _("{name} has already been removed.")
    REMOVE_COMPUTER = _("A computer plays that seat, and it holds cards, so it has to stay.")
    NO_SUCH_PLAYER = _("That is nobody at this table. The players are {names}.")
    NOT_YOUR_TURN = _("It is {name}'s turn, so wait for yours.")
    STALE = _("The game had moved on, so that tap played nothing. This is how it stands now.")
    NO_HINTS = _(
        "Hints are off between people in this game. A host can turn them on before a deal."
    )
    NOT_IN_REMATCH = _("A rematch is for those who played. Type `/gofish start` for a new table.")
    REMATCH_THERE = _("A rematch starts from the result in the game's own channel.")
    WHICH_GAME = _("You are in several games, so use the buttons under the hand that you mean.")
    TOO_MANY_OPEN = _("You are at {limit} tables, which is the limit. Finish or leave one first.")
    TOO_MANY_TODAY = _("You have joined {limit} tables in a day, which is the limit. Try tomorrow.")
    UNREADABLE = _("That game's save is damaged, so I closed it. `/gofish start` opens a new one.")
    NEWER = _("A newer version of the bot saved that. Ask whoever hosts the bot to upgrade it.")
    NOT_YOURS = _("That button is not yours. `/gofish hand` shows your own cards.")
    OLD_BUTTON = _("That button is out of date. Type `/gofish table` to see the game as it stands.")
    NOT_SAVED = _(
        "The database is not answering, so that was not done and no move was made. Try again."
    )
    UNCONFIRMED = _(
        "I lost the database just as that was being saved. Check `/gofish table` first."
    )
    RESTARTING = _(
        "I am restarting, so that was not done. Try again in a moment; your game is safe."
    )
    BROKE = _("Something went wrong on my side. Your game is safe: `/gofish table` shows it.")
    TOO_LONG = _("That is over {limit} characters, so it was not read.")
    OLD_COMMAND = _("That command has changed. Reload Discord and try again.")


class Refused(Exception):
    """Nothing was done. The reason is private to the person who tried."""

    def __init__(self, reason: Refusal, **facts: str | int) -> None:
        super().__init__(reason.name)
        self.reason, self.facts = reason, facts
