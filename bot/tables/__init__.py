"""What can happen at a table. Nothing here knows of Discord.

`lobby`, `play`, `people` and `housekeeping` hold the use cases. The other files hold their rules.
"""
