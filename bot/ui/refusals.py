"""A refusal, in words."""

from gofish_core import GoFishError
from gofish_core.text import Words, errors, phrase

from ..tables.refusals import Reason, Refused
from .render import names

_SENTENCES = {
    Reason.NO_TABLE: phrase("There is no game here. Type `/gofish start` to open one."),
    Reason.GONE: phrase("That game is no longer here. Type `/gofish start` to open another."),
    Reason.BUSY: phrase("There is already a table here. Type `/gofish table` to see it."),
    Reason.ENDED: phrase("That game is over. Type `/gofish start` to open another."),
    Reason.NOT_ENDED: phrase("That has to wait until the game is over."),
    Reason.NOT_DEALT: phrase("The cards are not dealt yet. The host taps **Deal** to begin."),
    Reason.DEALT: phrase(
        "The cards are already dealt. Tap **My hand**, or type `/gofish join` to take a seat."
    ),
    Reason.NOT_SEATED: phrase(
        "You are not playing at this table. Type `/gofish join` to take a seat."
    ),
    Reason.LEFT: phrase("You left this game. Type `/gofish join` to take your seat back."),
    Reason.SEATED: phrase("You already have a seat at this table."),
    Reason.REMOVED: phrase("You were removed from this table. You can join the next one."),
    Reason.SEAT_TAKEN: phrase("Someone else has your seat now. You can join the next game."),
    Reason.NO_TAKEOVER: phrase("The seats in this game are closed. You can join the next one."),
    Reason.FULL: phrase("This table is full: these rules seat {seats}."),
    Reason.NO_COMPUTER_SEAT: phrase(
        "No seat that can still play is free. You can join the next game."
    ),
    Reason.HOST_ONLY: phrase("The house rules are up to the host, {name}."),
    Reason.HOST_DEALS: phrase(
        "That is up to the host, {name}. If they stay idle, you can deal <t:{when}:R>."
    ),
    Reason.OVER_AT_DEAL: phrase(
        "These rules end the game as it is dealt. Change the cards dealt or the ending."
    ),
    Reason.NOT_FROM_HERE: phrase(
        "There is no game in this DM. To do that in a server's game, type it in the game's channel."
    ),
    Reason.STILL_PLAYING: phrase(
        "This game is rated and {name} has not missed a turn, so only a moderator who is not "
        "playing can remove them."
    ),
    Reason.CANNOT_STOP: phrase(
        "People are still playing, so only a moderator who is not can stop this game. "
        "If you have a seat, `/gofish leave` gives it up."
    ),
    Reason.CANNOT_STOP_YET: phrase(
        "This table is still in use. If nobody plays, you can stop it <t:{when}:R>. "
        "If you have a seat, `/gofish leave` gives it up."
    ),
    Reason.TARGET_CHANGED: phrase(
        "You had just chosen another player, so that tap played nothing."
    ),
    Reason.TOO_SOON: phrase("That tap came right after your last one, so it played nothing."),
    Reason.TWO_ONLY: phrase("This table is for its two players alone, and deals when both are in."),
    Reason.NO_RIVAL: phrase(
        "Challenge another person, in a chat that they can see. `/gofish start` plays the computer."
    ),
    Reason.CHALLENGED: phrase(
        "{name} has not accepted your last challenge. You can try again a day after it."
    ),
    Reason.TOO_MANY_CHALLENGES: phrase(
        "Your challenges that nobody accepted have reached the day's limit of {limit}."
    ),
    Reason.DAILY_OPEN: phrase(
        "There is no table here. "
        "Your daily deal is played by its buttons: `/gofish daily` shows them."
    ),
    Reason.DAY_NOT_OVER: phrase("Others are still playing this deal, so that opens <t:{when}:R>."),
    Reason.STILL_READING: phrase("I am still going over that game for you. Try again in a moment."),
    Reason.THREAD_OPENING: phrase("A thread is already being opened for you."),
    Reason.OWN_RECORD_ONLY: phrase("In a DM you can see only your own record."),
    Reason.CANNOT_REMOVE: phrase(
        "Only the host or someone with Manage Messages can remove a player."
    ),
    Reason.MANAGE_SERVER: phrase("Only someone with Manage Server can do that, in that server."),
    Reason.REMOVE_SELF: phrase("To go yourself, type `/gofish leave`."),
    Reason.REMOVE_COMPUTER: phrase(
        "A computer plays that seat, and it holds cards, so it has to stay."
    ),
    Reason.NO_SUCH_PLAYER: phrase("That is nobody at this table. The players are {names}."),
    Reason.NOT_YOUR_TURN: phrase("It is {name}'s turn, so wait for yours."),
    Reason.STALE: phrase(
        "The game had moved on, so that tap played nothing. This is how it stands now."
    ),
    Reason.NO_HINTS: phrase(
        "Hints are off between people in this game. A host can turn them on before a deal."
    ),
    Reason.NOT_IN_REMATCH: phrase(
        "A rematch is for those who played. Type `/gofish start` for a new table."
    ),
    Reason.REMATCH_THERE: phrase(
        "A rematch starts in the game's own channel, so tap **Rematch** there."
    ),
    Reason.WHICH_GAME: phrase(
        "You are in several games, so use the buttons under the hand that you mean."
    ),
    Reason.TOO_MANY_OPEN: phrase(
        "You are at {limit} tables, which is the limit. Finish or leave one first."
    ),
    Reason.TOO_MANY_TODAY: phrase(
        "You have joined {limit} tables in a day, which is the limit. Try tomorrow."
    ),
    Reason.UNREADABLE: phrase(
        "That game's save is damaged, so I closed it. `/gofish start` opens a new one."
    ),
    Reason.NEWER: phrase(
        "A newer version of the bot saved that. Ask whoever hosts the bot to upgrade it."
    ),
    Reason.NOT_YOURS: phrase(
        "That button is not yours. Tap **My hand** on the table, or type `/gofish hand`."
    ),
    Reason.OLD_BUTTON: phrase(
        "That button is out of date. Type `/gofish table` to see the game as it stands."
    ),
    Reason.NOT_SAVED: phrase(
        "The database is not answering, so that was not done and no move was made. Try again."
    ),
    Reason.UNCONFIRMED: phrase(
        "I lost the database just as that was being saved. Check `/gofish table` first."
    ),
    Reason.RESTARTING: phrase(
        "I am restarting, so that was not done. Try again in a moment; your game is safe."
    ),
    Reason.BROKE: phrase(
        "Something went wrong on my side. Your game is safe: `/gofish table` shows it."
    ),
    Reason.TOO_LONG: phrase("That is over {limit} characters, so it was not read."),
    Reason.OLD_COMMAND: phrase("That command has changed. Reload Discord and try again."),
}


def explain(words: Words, refusal: Refused | GoFishError) -> str:
    facts = {key: _escaped(fact) for key, fact in refusal.facts.items()}
    if isinstance(refusal, GoFishError):
        return errors.explain(words, GoFishError(refusal.problem, **facts))
    return words.say(_SENTENCES[refusal.reason], **facts)


def _escaped(fact: object) -> object:
    """Any text among a refusal's facts may be a name, or something that a person typed."""
    if type(fact) is tuple:
        return tuple(map(_escaped, fact))
    return names.escape(fact) if isinstance(fact, str) else fact
