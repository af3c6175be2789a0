"""Why something a person tried was not done."""

from enum import Enum

from gofish_core.text import phrase


class Refusal(Enum):
    """Each value is the message that the person gets."""

    NO_TABLE = phrase("There is no game here. Type `/gofish start` to open one.")
    GONE = phrase("That game is no longer here. Type `/gofish start` to open another.")
    BUSY = phrase("There is already a table here. Type `/gofish table` to see it.")
    ENDED = phrase("That game is over. Type `/gofish start` to open another.")
    NOT_ENDED = phrase("That has to wait until the game is over.")
    NOT_DEALT = phrase("The cards are not dealt yet. The host taps **Deal** to begin.")
    DEALT = phrase(
        "The cards are already dealt. Tap **My hand**, or type `/gofish join` to take a seat."
    )
    NOT_SEATED = phrase("You are not playing at this table. Type `/gofish join` to take a seat.")
    LEFT = phrase("You left this game. Type `/gofish join` to take your seat back.")
    SEATED = phrase("You already have a seat at this table.")
    REMOVED = phrase("You were removed from this table. You can join the next one.")
    SEAT_TAKEN = phrase("Someone else has your seat now. You can join the next game.")
    NO_TAKEOVER = phrase("The seats in this game are closed. You can join the next one.")
    FULL = phrase("This table is full: these rules seat {seats}.")
    NO_COMPUTER_SEAT = phrase("No seat that can still play is free. You can join the next game.")
    HOST_ONLY = phrase("The house rules are up to the host, {name}.")
    HOST_DEALS = phrase(
        "That is up to the host, {name}. If they stay idle, you can deal <t:{when}:R>."
    )
    OVER_AT_DEAL = phrase(
        "These rules end the game as it is dealt. Change the cards dealt or the ending."
    )
    NOT_FROM_HERE = phrase(
        "There is no game in this DM. To do that in a server's game, type it in the game's channel."
    )
    STILL_PLAYING = phrase(
        "This game is rated and {name} has not missed a turn, so only a moderator who is not "
        "playing can remove them."
    )
    CANNOT_STOP = phrase(
        "People are still playing, so only a moderator who is not can stop this game. "
        "If you have a seat, `/gofish leave` gives it up."
    )
    CANNOT_STOP_YET = phrase(
        "This table is still in use. If nobody plays, you can stop it <t:{when}:R>. "
        "If you have a seat, `/gofish leave` gives it up."
    )
    TARGET_CHANGED = phrase("You had just chosen another player, so that tap played nothing.")
    TOO_SOON = phrase("That tap came right after your last one, so it played nothing.")
    TWO_ONLY = phrase("This table is for its two players alone, and deals when both are in.")
    NO_RIVAL = phrase(
        "Challenge another person, in a chat that they can see. `/gofish start` plays the computer."
    )
    CHALLENGED = phrase(
        "{name} has not accepted your last challenge. You can try again a day after it."
    )
    TOO_MANY_CHALLENGES = phrase(
        "Your challenges that nobody accepted have reached the day's limit of {limit}."
    )
    DAILY_OPEN = phrase(
        "There is no table here. "
        "Your daily deal is played by its buttons: `/gofish daily` shows them."
    )
    STILL_SECRET = phrase("Others are still playing this deal, so that opens <t:{when}:R>.")
    STILL_READING = phrase("I am still going over that game for you. Try again in a moment.")
    THREAD_OPENING = phrase("A thread is already being opened for you.")
    OWN_RECORD_ONLY = phrase("In a DM you can see only your own record.")
    CANNOT_REMOVE = phrase("Only the host or someone with Manage Messages can remove a player.")
    MANAGE_SERVER = phrase("Only someone with Manage Server can do that, in that server.")
    REMOVE_SELF = phrase("To go yourself, type `/gofish leave`.")
    REMOVE_COMPUTER = phrase("A computer plays that seat, and it holds cards, so it has to stay.")
    NO_SUCH_PLAYER = phrase("That is nobody at this table. The players are {names}.")
    NOT_YOUR_TURN = phrase("It is {name}'s turn, so wait for yours.")
    STALE = phrase("The game had moved on, so that tap played nothing. This is how it stands now.")
    NO_HINTS = phrase(
        "Hints are off between people in this game. A host can turn them on before a deal."
    )
    NOT_IN_REMATCH = phrase(
        "A rematch is for those who played. Type `/gofish start` for a new table."
    )
    REMATCH_THERE = phrase("A rematch starts in the game's own channel, so tap **Rematch** there.")
    WHICH_GAME = phrase(
        "You are in several games, so use the buttons under the hand that you mean."
    )
    TOO_MANY_OPEN = phrase(
        "You are at {limit} tables, which is the limit. Finish or leave one first."
    )
    TOO_MANY_TODAY = phrase(
        "You have joined {limit} tables in a day, which is the limit. Try tomorrow."
    )
    UNREADABLE = phrase(
        "That game's save is damaged, so I closed it. `/gofish start` opens a new one."
    )
    NEWER = phrase(
        "A newer version of the bot saved that. Ask whoever hosts the bot to upgrade it."
    )
    NOT_YOURS = phrase(
        "That button is not yours. Tap **My hand** on the table, or type `/gofish hand`."
    )
    OLD_BUTTON = phrase(
        "That button is out of date. Type `/gofish table` to see the game as it stands."
    )
    NOT_SAVED = phrase(
        "The database is not answering, so that was not done and no move was made. Try again."
    )
    UNCONFIRMED = phrase(
        "I lost the database just as that was being saved. Check `/gofish table` first."
    )
    RESTARTING = phrase(
        "I am restarting, so that was not done. Try again in a moment; your game is safe."
    )
    BROKE = phrase("Something went wrong on my side. Your game is safe: `/gofish table` shows it.")
    TOO_LONG = phrase("That is over {limit} characters, so it was not read.")
    OLD_COMMAND = phrase("That command has changed. Reload Discord and try again.")


class Refused(Exception):
    """Nothing was done. The reason is private to the person who tried."""

    def __init__(self, reason: Refusal, **facts: str | int) -> None:
        super().__init__(reason.name)
        self.reason, self.facts = reason, facts
