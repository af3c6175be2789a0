"""The core's text, in English."""

from functools import partial

from gofish_core.text import Words, narration, rules

WORDS = Words()

narrate = partial(narration.narrate, WORDS)
outcome = partial(narration.outcome, WORDS)
option_sentence = partial(rules.option_sentence, WORDS)
preset_summary = partial(rules.preset_summary, WORDS)
level_summary = partial(rules.level_summary, WORDS)
rules_name = partial(rules.rules_name, WORDS)
rules_in_brief = partial(rules.rules_in_brief, WORDS)
rules_in_full = partial(rules.rules_in_full, WORDS)
