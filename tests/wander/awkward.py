"""The names that people have, and the things that they type."""

LOCALES = ("en-US", "es-419", "pt-BR", "fr", "de", "ru", "ja", "ko")
# If one of these reaches a message as it is, a name has become a ping, a link or markup.
MARKUP = ("@everyone", "<@&5>", "[x](https://e.com)", "||spoiler||", "__under__")
NAMES = (
    *MARKUP,
    "Ann", "ann", "Ann 2", "Anna", "Marlin", "Marlin (easy)", "Jack", "7", "10", "a", "?", "ß",
    "{0} {name} %s", "'; DROP TABLE games; --", "\u202e", "\u3164", "e" + "\u0301" * 31,
    "<" * 32, "<" * 32, "*" * 32, "😀" * 32, "魚" * 32, "שלום", "İ" * 32, "# a\nb", "\ufdfa" * 32,
)  # fmt: skip
TYPED = (
    "7", "10", "j", "Queens", "7h", "A♠", "as", "sieben", "дамы", "キング", "7 8", "any 2s, Zed?",
    "joker", "-1", "'", "\u200b", "%s", "😀" * 100, "<@7000000010>", "<@999>", "@", "M", *MARKUP,
)  # fmt: skip
