"""The table of actions, by verb."""

from collections.abc import Callable

from mgn.game.replay import Replay
from mgn.syntax.lines import Event

Action = Callable[[Replay, Event], None]
ACTIONS: dict[str, Action] = {}


def does(*verbs: str) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        ACTIONS.update(dict.fromkeys(verbs, action))
        return action

    return register


def actor(event: Event) -> str:
    assert event.player is not None, "the parser requires this verb's player"
    return event.player
