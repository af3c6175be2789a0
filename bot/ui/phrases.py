"""Every sentence of the bot. Those it shares with the console are in `gofish_core.text`."""

from ..storage.records import Ending, NoticeKind, Status
from ..tables.refusals import Reason

NAMELESS = "Player"
FORGOTTEN = "Former player"
THREAD_NAME = "Go Fish with {name}"

COMMANDS = {
    "gofish": "Play Go Fish",
    "start": "Open a table in this channel, or play the computer in a DM",
    "join": "Join this channel's table, or take over a computer's seat",
    "leave": "Leave the table; a computer takes your seat and you rank last",
    "stop": "End this channel's game; a player who stops a live game ranks last",
    "remove": "Remove a player (host or moderator)",
    "hand": "Show your hand to you alone, with buttons to ask",
    "table": "Bring the table down to the bottom of the channel",
    "hint": "Get a private hint for your turn",
    "help": "How to play, and the rules in force",
    "words": "Show your cards as words, for a screen reader",
    "settings": "Set this server's default rules, computer level and timer (Manage Server)",
    "stats": "Show a player's record in this server",
    "leaderboard": "Show this server's best players",
    "forget": "Erase your stats, preferences and name",
    "ask": "Ask another player for a rank",
}
OPTIONS = {
    "rules": "The rules to play by",
    "computers": "How many computer players to seat",
    "level": "How well the computers play",
    "timer": "How long a turn may take",
    "rank": "2 to 10, J, Q, K or A",
    "player": "Which player",
    "user": "Whose record; yours if left out",
    "period": "All time, or this month alone",
    "enabled": "Words if true, pictures if false; it switches if left out",
}
CHOICE = "{name}: {about}"

JOIN, LEAVE, ADD_COMPUTER, DEAL, HOUSE_RULES = (
    "Join",
    "Leave",
    "Add computer",
    "Deal",
    "House rules",
)
MY_HAND, LOG, HINT, REFRESH = "My hand", "Log", "Hint", "Refresh"
REMATCH, REPLAY, REVIEW = "Rematch", "Replay", "Review"
FIRST, BACK, NEXT, LAST = "First", "Back", "Next", "Last"
NEW_THREAD = "New table in a thread"
FORGET_BUTTON = "Erase everything"
RANK_BUTTON = "{rank} ×{held}"
LAY_BUTTON = "Lay {ranks}"
CHOSEN = "✓ {name}"

LOBBY_TITLE = "## 🐟 Go Fish"
LOBBY_CALL = "Tap **Join** to play. {host} taps **Deal** when everyone is in."
LOBBY_ALONE = "Tap **Join** to play, or **Deal** now to play the computer."
LOBBY_REMATCH = "Rematch! The cards are dealt once everyone has tapped **Join**."
LOBBY_SEATS = "**Players ({seats} of {most})**"
LOBBY_CLOSES = "-# This lobby closes <t:{when}:R> if nothing happens."
HOST = "{name} (host)"
COMPUTER = "🤖 {name}"
STATUS: dict[Status, str] = {
    "here": "{name}",
    "invited": "{name} (not back yet)",
    "away": "{name} (away; a computer plays)",
    "left": "{name} (left; a computer plays)",
    "removed": "{name} (removed; a computer plays)",
}
RULES = "**Rules: {name}.** {brief}"
RULES_FOOTER = "-# Rules: {name}. {brief}"
RATED = {
    "": "This game is rated.",
    "alone": "This game is not rated until a second person joins.",
    "cheat": "This game is not rated, because a computer cheats.",
    "deal": "This game is not rated, because so large a deal favours whoever asks first.",
    "hints": "This game is not rated, because hints are on.",
}
TIMERS = {
    180: "A turn may take 3 minutes.",
    600: "A turn may take 10 minutes.",
    3600: "A turn may take an hour.",
    21600: "A turn may take 6 hours.",
    86400: "A turn may take a day.",
    0: "A turn may take any time.",
}
HINTS = {False: "Hints are off between people.", True: "Hints are on for everyone (not rated)."}

TURN = "### 🎣 {name}'s turn"
YOUR_TURN = "### 🎣 Your turn"
WAITING = "### 💤 Waiting for a player to come back"
DEADLINE = "-# A computer plays this turn <t:{when}:R>."
DEALT = "The cards are dealt. Tap **My hand** to see yours and to ask."
SEAT = {False: "**{name}** · {cards}", True: "**{name}** · {cards} · {sets}"}
SEAT_AT_END = "**{name}** · {sets}"
SEAT_TO_PLAY = "▸ {line}"
SETS_LAID = "{sets}: {ranks}"
POND = "Pond: {cards}"
EARLIER = "-# Earlier asks are in the **Log**."
SHORT_ASK = "{name}→{target} {rank}: {got}"
SHORT_LAID = "{name} laid {rank}"
SHORT_KEY = "-# In short: asker→asked rank: cards caught"
NOTICES: dict[NoticeKind, str] = {
    "timeout": "⏰ {name} ran out of time, so a computer played the turn.",
    "away": "⏰ {name} missed two turns, so a computer plays until they are back.",
    "back": "👋 {name} is back.",
    "left": "🚪 {name} left, and a computer took the seat.",
    "removed": "🚪 {name} was removed, and a computer took the seat.",
    "took_over": "👋 {name} took over a computer's seat.",
}
PING = "<@{user}>, it is your turn. A computer plays it for you <t:{when}:R>."

WON = "### 🏆 {outcome}"
ENDINGS: dict[Ending, str] = {
    "stopped": "### The game was stopped",
    "deserted": "### Everyone left, so the game is closed",
    "idle": "### Nobody played for a day, so the game is closed",
    "lost": "### The game is closed, because its channel is gone",
    "long": "### The game ran too long, so it ends here",
}
LOBBY_CLOSED = "This Go Fish lobby is closed. Type `/gofish start` to open another."
STANDING = "**#{place}** {line}"
RATINGS = "**Ratings**"
RATING_CHANGE = "{name}: {before:,} → **{after:,}** ({change:+})"
FORFEITED = "{line}, ranked last for not finishing"

DM_TITLE = "-# Go Fish in <#{channel}> · [Go to the table]({link})"
SOLO_TITLE = "-# Go Fish against the computer · [Go to the table]({link})"
HAND_WORDS = "Your hand: {cards}."
NO_CARDS = "You have no cards."
NEW_CARDS = "✨ New: {cards}"
ASK_ONE = "**Ask {name} for:**"
ASK_WHOM = "**Ask whom for {ranks}?**"
OTHER_SEAT = {False: "{name}: {cards}", True: "{name}: {cards}, {sets}"}
YOU = "You"
NO_SEAT = "You are no longer in this game."
DMS_CLOSED = "I cannot DM you, so tap **My hand** to see your cards here. Only you will see them."
TABLE_BLOCKED = (
    "I cannot update the table, because I lack View Channel or Send Messages here, "
    "or this thread is locked. `/gofish table` still shows it."
)
NOTE = "⚠️ {note}"

LOG_TITLE = "### Log, page {page} of {pages}"
LOG_EMPTY = "Nobody has asked yet."
REPLAY_TITLE = "### Replay, move {move} of {moves}"
REPLAY_DEAL = "The cards as they were dealt."
REVIEW_TITLE = "### Your game in review"
HELP = """\
### How to play Go Fish
On your turn, ask another player for a rank. They hand over all they have of it. \
If they have none, you go fish: you draw from the pond.

`/gofish start` opens a table. Tap **My hand** to see your cards and ask with a tap, \
or type `/ask 7`. Your hand also comes by DM."""
HELP_RULES = "**The rules here: {name}**"
HELP_MORE = """\
**More**
`/gofish` `hand`, `table` or `hint` during a game
`/gofish` `join`, `leave`, `remove` or `stop` for seats
`/gofish` `stats`, `leaderboard` or `forget` for records
`/gofish words` shows cards as words, for a screen reader
`/gofish settings` sets this server's defaults"""
WORDS = {True: "Your cards now show as words.", False: "Your cards now show as pictures."}
EDIT_LOBBY = "### House rules\nEach change shows in the lobby at once."
EDIT_SERVER = "### Server defaults\nEach change is saved at once, and holds for new tables."
MENU_ENTRY = "{menu}: {value}"
MENUS = {
    "rules": "Rules",
    "level": "Computers",
    "hints": "Hints",
    "cards": "Cards dealt",
    "set_size": "Cards in a set",
    "must_hold": "Must hold the rank",
    "catch_again": "Again after a catch",
    "draw_again": "Again after a lucky draw",
    "laying": "Laying",
    "refill": "Refill",
    "ending": "Ending",
    "winner": "Winner",
    "timer": "Turn timer",
}
MENU_VALUES = {  # any other value shows as it is
    "True": "yes",
    "False": "no",
    "None": "7 or 5",
    "deal": "at once",
    "first-ask": "after the first ask",
    "choice": "by choice",
    "turn": "on its turn",
    "one": "1 at once",
    "seven": "7 at once",
    "all-sets": "all sets down",
    "empty-hand": "an empty hand",
    "most-sets": "most sets",
    "first-out": "first out",
    "180": "3 minutes",
    "600": "10 minutes",
    "3600": "an hour",
    "21600": "6 hours",
    "86400": "a day",
    "0": "none",
}
PRESET_HINT = "House rules; pick a preset to start again"
THREAD_OPENING = "Opening a thread…"
THREAD_OPENED = "Your table is in <#{channel}>."
THREAD_FAILED = "I could not make a thread. I need Create Public Threads in this channel."

STATS_TITLE = "### {name}'s Go Fish record"
STATS_NONE = "{name} has not finished a game here yet. Type `/gofish start` to play one."
STATS = """\
**Games** {games:,} · **Wins** {wins:,} ({win_rate:.0%}) · **Sets** {sets:,}
**Catch rate** {catch_rate:.0%} of {asks:,} asks
**Winning streak** {streak} now, {best} at best"""
STATS_RATING = "**Rating** {rating:,} after {games}"
STATS_UNRATED = "**Rating** none yet; it takes a game against another person"
RATED_GAMES = ("{n} rated game", "{n:,} rated games")
STATS_LEVEL = "**Against {level} computers** won {wins:,} of {games:,}"
STATS_DUEL = "**You against {name}** {wins:,} won, {losses:,} lost, {ties:,} tied"
CHART_ALT = "Rating over {games}: from {first:,} to {last:,}, lowest {low:,}, highest {high:,}."
BOARD_TITLE = {False: "### 🏆 Leaderboard, all time", True: "### 🏆 Leaderboard, this month"}
PERIODS = {False: "All time", True: "This month"}
BOARD_ROW = "**#{place:,}** {name} · **{rating:,}** · {games}"
BOARD_OWN = "{line} (you)"
BOARD_UNRANKED = "-# You have no rated game here yet."
BOARD_EMPTY = "No rated games yet. Type `/gofish start` in a server and have a friend tap **Join**."
FORGET_ASK = (
    "This erases your stats, ratings, preferences and name in **every** server, "
    "and takes you out of any game you are in. It cannot be undone."
)
FORGET_DONE = "Done. Nothing about you is stored now."

NOT_YOURS = "That button is not yours. Tap **My hand** on the table, or type `/gofish hand`."
OLD_BUTTON = "That button is out of date. Type `/gofish table` to see the game as it stands."
UNKNOWN_COMMAND = "That command has changed. Reload Discord and try again."
NOT_SAVED = "The database is not answering, so that was not done and no move was made. Try again."
UNCONFIRMED = "I lost the database just as that was being saved. Check `/gofish table` first."
RESTARTING = "I am restarting, so that was not done. Try again in a moment; your game is safe."
BROKE = "Something went wrong on my side. Your game is safe: `/gofish table` shows it."
TOO_LONG = "That is over {limit} characters, so it was not read."
REFUSALS: dict[Reason, str] = {
    "no_table": "There is no game here. Type `/gofish start` to open one.",
    "gone": "That game is no longer here. Type `/gofish start` to open another.",
    "busy": "There is already a table here: [go to it]({link}), or type `/gofish table`.",
    "ended": "That game is over. Tap **Rematch** or type `/gofish start`.",
    "not_ended": "That has to wait until the game is over.",
    "not_dealt": "The cards are not dealt yet. The host taps **Deal** to begin.",
    "dealt": "The cards are already dealt. Tap **My hand**, or type `/gofish join` to take a seat.",
    "not_seated": "You are not playing at this table. Type `/gofish join` to take a seat.",
    "left": "You left this game. Type `/gofish join` to take your seat back.",
    "seated": "You already have a seat at this table.",
    "removed": "You were removed from this table. You can join the next one.",
    "seat_taken": "Someone else has your seat now. You can join the next game.",
    "no_takeover": "The seats in this game are closed. You can join the next one.",
    "full": "This table is full: these rules seat {seats}.",
    "no_computer_seat": "Every seat has a person in it. You can join the next game.",
    "host_only": "That is up to the host, {name}. If they stay idle, you can do it <t:{when}:R>.",
    "cannot_stop": (
        "Only the host or someone with Manage Messages can stop this game. "
        "If nobody plays, anyone can <t:{when}:R>. To go yourself, type `/gofish leave`."
    ),
    "cannot_remove": "Only the host or someone with Manage Messages can remove a player.",
    "manage_server": "Only someone with Manage Server can change the defaults, in that server.",
    "remove_self": "To go yourself, type `/gofish leave`.",
    "remove_computer": "A computer plays that seat, and it holds cards, so it has to stay.",
    "no_such_player": "That is nobody at this table. The players are {names}.",
    "not_your_turn": "It is {name}'s turn, so wait for yours.",
    "stale": "The game had moved on, so that tap played nothing. This is how it stands now.",
    "rules": "{why}",
    "illegal": "{why}",
    "no_hints": "Hints are off between people. The host can turn them on under **House rules**.",
    "not_in_rematch": "A rematch is for those who played. Type `/gofish start` for a new table.",
    "rematch_there": "A rematch starts in the game's own channel, so tap **Rematch** there.",
    "which_game": "You are in several games, so use the buttons under the hand that you mean.",
    "too_many_open": "You are at {limit} tables, which is the limit. Finish or leave one first.",
    "too_many_today": "You have joined {limit} tables in a day, which is the limit. Try tomorrow.",
    "unreadable": "That game's save is damaged, so I closed it. `/gofish start` opens a new one.",
    "newer": "A newer version of the bot saved that game. Ask whoever hosts the bot to upgrade it.",
}

SET_UP = """\
{problem}
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. In this folder, save a file named .env with the line: DISCORD_TOKEN=the-token
  4. Run this command again. It prints the link that invites the bot.
To try the bot with no token, install the demo extra and add --demo."""
NO_TOKEN = "DISCORD_TOKEN is not set."
ODD_TOKEN = "DISCORD_TOKEN has spaces or other characters that no token has."
BAD_TOKEN = "Discord rejected DISCORD_TOKEN."
UNREACHABLE = "Cannot reach Discord ({why}). Check the network and try again."
NO_DATABASE = "Cannot use the database {where}: {why}."
NEED_EXTRA = 'That needs the {extra} extra. In the project\'s folder, run: pip install ".[{extra}]"'
DEMO_FLAG = "play in a browser on a simulated Discord, with no token"
DEMO_BOT, DEMO_SERVER = "Go Fish", "Go Fish demo"
DEMO_PEOPLE = ("Alice", "Bob")
DEMO_RUNNING = """\
The demo is running on this computer only. Open {url}
Tap Deal to play the computer, or switch the viewer to Bob and tap Join. Ctrl-C stops it.
To send a command there, type /ask, Tab and a rank, then tap the arrow.
What a timer does shows after Refresh preview."""
