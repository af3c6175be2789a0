"""Everything that knows of Discord.

`lobby`, `play`, `history`, `stats` and `settings` each hold one feature's commands, buttons and
private pages. `render/` draws the messages that follow a table, and `delivery/` keeps them current.
"""
