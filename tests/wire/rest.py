"""The REST half of the loopback Discord: messages, tokens, the rate limit and injected faults."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from fnmatch import fnmatch

import orjson
from aiohttp import web

from bot.ui.card_emojis import emoji_name
from gofish_core.cards import CARDS

from .gateway import APP, GROUP, GUILDS, STAMP, guild_of, is_muted, snowflake, user
from .limits import Buckets, Limited, Refusal, check_size

TOKEN = "loopback.bot.token"


@dataclass
class Fault:
    """Hold a call for `delay`, then refuse it with `status` or `reset` its connection."""

    method: str
    path: str
    status: int = 0
    code: int = 0
    delay: float = 0
    reset: str = ""  # "before" or "after" it takes effect
    times: float = 1
    retry_after: float = 0.3  # the wait that a 429 asks for


@dataclass
class Call:
    at: float
    method: str
    path: str
    route: str
    body: dict | None
    status: int = 200


def reply(data, status, limits):
    # discord.py needs exactly this content type, and retries a 429 only if Via is set.
    headers = {"Content-Type": "application/json", "Via": "loopback", **limits}
    if data is None:
        return web.Response(status=204, headers=limits)
    return web.Response(body=orjson.dumps(data), status=status, headers=headers)


class Rest:
    def __init__(self, gateway, limit, record, tempo):
        self.limit, self.record, self.buckets = limit, record, Buckets(tempo)
        self.portal, self.commands = {}, []  # changes to the application, and what is registered
        self.logins = {"total": 1000, "remaining": 999, "reset_after": 10**7, "max_concurrency": 1}
        self.calls, self.faults, self.counts, self.peak = [], [], Counter(), 0
        self.messages, self.channels, self.dms, self.threads = {}, defaultdict(dict), {}, {}
        self.writes = defaultdict(list)  # each message's versions, if recording
        self.on_write = lambda message_id: None
        self.emojis = {emoji_name(card): APP + 1 + card.number for card in CARDS}
        self.waiting, self.tokens, self.nonces, self.expired = {}, {}, {}, set()
        self._ends = {}  # when each token runs out
        self._recent, self.follow_ups, self.made_by = deque(), Counter(), {}
        hook, posts = "/webhooks/{webhook_id}/{webhook_token}", "/channels/{channel_id}/messages"
        self.routes = {
            "GET /users/@me": lambda: user(APP),
            "GET /oauth2/applications/@me": self._application,
            "GET /gateway/bot": lambda: {
                "url": gateway.url,
                "shards": 1,
                "session_start_limit": self.logins,
            },
            "PUT /applications/{application_id}/commands": self._register,
            "GET /applications/{application_id}/commands": lambda **_: self.commands,
            f"GET {posts}": self._history,
            "GET /applications/{application_id}/emojis": self._list_emojis,
            "POST /applications/{application_id}/emojis": self._add_emoji,
            "POST /users/@me/channels": self._open_dm,
            "POST /channels/{channel_id}/threads": self.open_thread,
            f"POST {posts}": self._post,
            f"PATCH {posts}/{{message_id}}": self._edit,
            f"DELETE {posts}/{{message_id}}": self.delete,
            "POST /interactions/{interaction_id}/{interaction_token}/callback": self._callback,
            f"POST {hook}": self._follow_up,
            f"PATCH {hook}/messages/{{message_id}}": self._edit,
            f"DELETE {hook}/messages/{{message_id}}": self.delete,
        }

    def fail(self, *args, **kwargs):
        self.faults.append(Fault(*args, **kwargs))

    def dm_of(self, user_id):
        return self.dms.setdefault(user_id, user_id + (1 << 50))

    def create(self, channel, body, owner=None, age=0):
        if is_muted(owner, channel):
            body = body | {"flags": body.get("flags", 0) | 64}
        id = snowflake(-age)
        self.messages[id] = self.channels[channel][id] = {
            **{"id": str(id), "channel_id": str(channel), "type": 0, "author": user(APP)},
            **{
                "content": "",
                "flags": 0,
                "timestamp": STAMP,
                "edited_timestamp": None,
                "tts": False,
            },
            **{"pinned": False, "mention_everyone": False, "mentions": [], "mention_roles": []},
            **{"attachments": [], "embeds": [], "components": []},
            "owner": owner if body.get("flags", 0) & 64 else None,
        }
        return self._edit(body, id)

    def handler(self, route):
        method, template = route.split()
        counted = "_token}" not in template

        async def handle(request):
            args, path = dict(request.match_info), request.path.removeprefix("/api/v10")
            if request.content_type == "multipart/form-data":
                args["body"] = orjson.loads((await request.post())["payload_json"])
            elif request.can_read_body:
                args["body"] = orjson.loads(await request.read())
            call = Call(time.monotonic(), method, path, template, args.get("body"))
            if self.record:
                self.calls.append(call)
            self.counts["counted" if counted else "exempt"] += 1
            matching = (
                f
                for f in self.faults
                if f.times and f.method in (method, "*") and fnmatch(path, f.path)
            )
            fault = next(matching, None) or Fault("", "")
            fault.times -= 1
            headers = {}
            try:
                if counted:
                    self._admit(request, call.at)
                channel = int(args.get("channel_id", 1))
                if channel == GROUP or guild_of(channel) not in (0, *GUILDS):
                    raise Refusal(403, 50001)
                self.buckets.take(method, template, args, headers)
                if method == "GET" and "channel_id" in args:
                    args["before"] = int(request.query["before"])
                elif isinstance(body := args.get("body"), dict):
                    check_size(body.get("data", body))
                if fault.delay:
                    await asyncio.sleep(fault.delay)
                if fault.status:
                    raise Refusal(fault.status, fault.code)
                result = None if fault.reset == "before" else self.routes[route](**args)
            except Refusal as refusal:
                call.status, code = refusal.args
                self.counts[call.status] += 1
                wait = refusal.seconds if isinstance(refusal, Limited) else fault.retry_after
                error = {"code": code, "message": "refused", "retry_after": wait}
                return reply(error, call.status, headers)
            if fault.reset:
                request.transport.abort()
            return reply(result, 200, headers)

        return handle

    def _admit(self, request, now):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401, 0)
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= self.limit:
            raise Refusal(429, 0)
        self._recent.append(now)
        self.peak = max(self.peak, len(self._recent))

    def _application(self):
        facts = {"id": APP, "name": "loopback", "description": "", "icon": None, "owner": user(1)}
        facts |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        facts["integration_types_config"] = {"0": {}, "1": {}}
        return facts | self.portal

    def _register(self, body, **_):
        known = {"id": APP, "application_id": APP, "version": 1}
        self.commands = [command | known for command in body]
        return self.commands

    def _history(self, channel_id, before):
        messages = reversed(self.channels[int(channel_id)].items())
        return [message for id, message in messages if id < before and not message["owner"]][:100]

    def _list_emojis(self, **_):
        return {"items": [{"name": name, "id": id} for name, id in self.emojis.items()]}

    def _add_emoji(self, body, **_):
        return {"name": body["name"], "id": self.emojis.setdefault(body["name"], snowflake())}

    def _open_dm(self, body):
        who = int(body["recipient_id"])
        return {"id": self.dm_of(who), "type": 1, "recipients": [user(who)]}

    def open_thread(self, body, channel_id):
        state = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": STAMP}
        facts = {
            "id": snowflake() & ~1 | int(channel_id) % 2,
            "parent_id": channel_id,
            "owner_id": APP,
            "name": body["name"],
        }
        facts |= {"type": 11, "message_count": 0, "member_count": 1, "thread_metadata": state}
        return self.threads.setdefault(facts["id"], facts)

    def _post(self, body, channel_id):
        key = body.get("enforce_nonce") and body["nonce"]
        if not key or self.nonces.get(key) not in self.messages:
            self.nonces[key] = int(self.create(int(channel_id), body)["id"])
        return self.messages[self.nonces[key]]

    def _token(self, token):
        if token not in self.tokens or token in self.expired or time.time() > self._ends[token]:
            raise Refusal(401, 50027)
        return self.tokens[token]

    def _find(self, message_id, webhook_token=None, **_):
        original = webhook_token and self._token(webhook_token)[2]
        id = original if message_id == "@original" else int(message_id)
        strange = webhook_token and id != original and self.made_by.get(id) != webhook_token
        if id not in self.messages or strange:
            raise Refusal(404, 10008)
        return id, self.messages[id]

    def _edit(self, body, message_id, **where):
        id, message = self._find(message_id, **where)
        message.update({key: body[key] for key in ("content", "components") if key in body})
        message["flags"] |= body.get("flags", 0)
        self.on_write(id)
        if self.record:
            self.writes[id].append(dict(message))
        return message

    def delete(self, message_id, **where):
        id, message = self._find(message_id, **where)
        del self.messages[id], self.channels[int(message["channel_id"])][id]

    def _follow_up(self, body, webhook_token, **_):
        channel, owner, _ = self._token(webhook_token)
        self.follow_ups[webhook_token] += 1
        if self.follow_ups[webhook_token] > 5 and (
            channel == GROUP or guild_of(channel) not in (0, *GUILDS)
        ):
            raise Refusal(400, 40094)
        self.made_by[int((message := self.create(channel, body, owner))["id"])] = webhook_token
        return message

    def _callback(self, body, interaction_id, interaction_token):
        if interaction_token in self.tokens:
            raise Refusal(400, 40060)
        if interaction_token not in self.waiting:
            raise Refusal(404, 10062)
        answered, channel, owner, clicked = self.waiting[interaction_token]
        kind, data, message = body["type"], body.get("data", {}), None
        if kind in (4, 5):
            message = self.create(channel, data, owner)
        elif kind == 7:
            message = self._edit(data, clicked)
        self.tokens[interaction_token] = channel, owner, int(message["id"]) if message else clicked
        self._ends[interaction_token] = time.time() + 15 * 60
        if not answered.done():
            answered.set_result((time.perf_counter(), kind, message or data))
        made = {"id": interaction_id, "type": 2, "response_message_id": message and message["id"]}
        made["response_message_ephemeral"] = bool(message and message["owner"])
        return {"interaction": made} | (
            {"resource": {"type": kind, "message": message}} if message else {}
        )
