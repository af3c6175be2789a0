"""Reading a message's JSON as a person would."""


def parts(components):
    for part in components:
        yield part
        yield from parts(part.get("components", []))


def text_of(message):
    blocks = [
        part["content"] for part in parts(message.get("components") or []) if "content" in part
    ]
    return "\n".join(filter(None, [message.get("content"), *blocks]))


def buttons_of(message, action=""):
    """The buttons that can be tapped, by label."""
    return {
        part["label"]: part["custom_id"]
        for part in parts(message.get("components") or [])
        if part["type"] == 2 and not part.get("disabled") and part["custom_id"].startswith(action)
    }
