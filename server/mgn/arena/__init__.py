"""MTG Arena logs to recordings.

`log` finds the messages, `matches` groups them, `timeline` orders a game's states, and `game` tells them.
Keyframes come from `view`, which reads Arena's accumulated state and never the events.
"""
