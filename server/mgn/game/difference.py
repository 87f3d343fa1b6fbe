"""How a written keyframe differs from the state that the events give."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mgn.game.replay import Subject
from mgn.game.rows import spell_effect
from mgn.game.state import Ability, GameObject, Player, State
from mgn.game.wording import id_list, label, listing, place, stack_label
from mgn.syntax.lines import Attributes, Counters
from mgn.syntax.printer import spell_attribute
from mgn.syntax.spelling import counted, quote, same_name, shortened, unquote

Kind = Literal["object", "life", "player", "game", "effect", "top", "stack", "ability"]


class Difference(NamedTuple):
    kind: Kind
    key: int | str
    """An object's or effect's id, a player, a game attribute, or a place on the written stack."""
    subject: Subject
    """What to look up in the replay's journal."""
    message: str
    absent: bool = False
    """Whether the keyframe lacks the thing altogether."""
    ids: tuple[int, ...] = ()
    """For objects: all that this one message stands for."""


def differences(replayed: State, written: State) -> list[Difference]:
    """Turn state, effects `until eot` included, is left out."""
    found: list[Difference] = []
    if replayed.objects != written.objects:
        found += _objects(replayed.objects, written.objects)
    if replayed.players != written.players:
        for player, standing in sorted(written.players.items()):
            found += _player(player, replayed.players.get(player), standing)
    if replayed.attributes != written.attributes:
        for key in differing_attributes(replayed.attributes, written.attributes):
            message = f"The game {_attribute(key, replayed.attributes, written.attributes)}"
            found.append(Difference("game", key, f"game {key}", message, key not in written.attributes))
    if replayed.effects != written.effects:
        found += _effects(replayed, written)
    if replayed.top != written.top:
        found += _tops(replayed, written)
    if replayed.stack or written.stack:
        found += _stack(replayed, written)
    return found


def differing_attributes(first: Attributes, second: Attributes) -> list[str]:
    keys = sorted(key for key in {*first, *second} if first.get(key) != second.get(key))
    if (
        "as" in keys
        and "as" in first
        and "as" in second
        and same_name(unquote(first["as"]), unquote(second["as"]))
    ):
        keys.remove("as")
    return keys


def _attribute(key: str, replayed: Attributes, written: Attributes) -> str:
    def has(attributes: Attributes) -> str:
        return f"`{shortened(spell_attribute(key, attributes[key]))}`" if key in attributes else f"no `{key}`"

    if key == "tapped" and not replayed.get(key) and not written.get(key):
        here, there = ("tapped", "untapped") if key in written else ("untapped", "tapped")
        return f"is {here} here, but the events leave it {there}"
    return f"has {has(written)} here, but the events give {has(replayed)}"


def _marks(replayed: GameObject | Player, written: GameObject | Player) -> list[str]:
    keys = differing_attributes(replayed.attributes, written.attributes)
    attributes = [_attribute(key, replayed.attributes, written.attributes) for key in keys]
    return attributes + _counters(replayed.counters, written.counters)


def _counters(replayed: Counters, written: Counters) -> list[str]:
    return [
        f"has {counted(written.get(kind, 0), f'{kind} counter')} here, but the events give {replayed.get(kind, 0)}"
        for kind in sorted({*replayed, *written})
        if replayed.get(kind) != written.get(kind)
    ]


def _object_phrases(replayed: GameObject, written: GameObject) -> list[str]:
    if replayed.zone != written.zone:
        # All else follows from the move, so it would only hide the cause.
        here, there = place(written.zone, written.owner), place(replayed.zone, replayed.owner)
        return [f"is {here} here, but the events leave it {there}"]
    phrases = []
    if replayed.owner != written.owner:
        phrases.append(f"is owned by {written.owner} here, but by {replayed.owner} in the events")
    if replayed.controller != written.controller:
        phrases.append(
            f"is controlled by {written.controller} here, but by {replayed.controller} in the events"
        )
    if replayed.name is None and written.name is not None:
        phrases.append("has a name here, but no event showed it")
    elif replayed.name is not None and not same_name(replayed.name, written.name):
        here = "has no name" if written.name is None else "has this name"
        phrases.append(f"{here} here, but the events give {quote(shortened(replayed.name))}")
    return phrases + _marks(replayed, written)


def _objects(replayed: dict[int, GameObject], written: dict[int, GameObject]) -> Iterator[Difference]:
    for key in sorted(key for key, held in written.items() if replayed.get(key) != held):
        held = written[key]
        if key not in replayed:
            message = (
                f"{label(key, held)} is {place(held.zone, held.owner)} here, but the events give no #{key}"
            )
            yield Difference("object", key, key, message, ids=(key,))
        elif phrases := _object_phrases(replayed[key], held):
            yield Difference(
                "object", key, key, f"{label(key, held)} {'; it '.join(phrases[:4])}", ids=(key,)
            )
    runs: list[list[int]] = []
    for key in sorted(replayed.keys() - written.keys()):
        if runs and replayed[runs[-1][0]] == replayed[key]:
            runs[-1].append(key)
        else:
            runs.append([key])
    for run in runs:
        held = replayed[run[0]]
        thing, pronoun = (
            (f"{label(run[0], held)} is", "it") if len(run) == 1 else (f"{id_list(run)} are", "them")
        )
        message = f"{thing} missing here, but the events leave {pronoun} {place(held.zone, held.owner)}"
        yield Difference("object", run[0], run[0], message, absent=True, ids=tuple(run))


def _player(player: str, replayed: Player | None, written: Player) -> Iterator[Difference]:
    if replayed is None or replayed.life is None or written.life is None:
        return
    if replayed.life != written.life:
        message = f"{player}'s life is {written.life} here, but the events give {replayed.life}"
        yield Difference("life", player, f"{player} life", message)
    if phrases := _marks(replayed, written):
        yield Difference("player", player, player, f"{player} {'; and '.join(phrases[:4])}")


def _effects(replayed: State, written: State) -> Iterator[Difference]:
    for key in sorted({*replayed.effects, *written.effects}):
        there, here = (
            effect if (effect := state.effects.get(key)) and effect.until != "eot" else None
            for state in (replayed, written)
        )
        if there == here:
            continue
        if there is None:
            message = f"Effect e{key} is in force here, but not after the events"
        else:
            given = f"the events give `{shortened(spell_effect(key, there), 160)}`"
            found = "is missing" if here is None else f"is `{shortened(spell_effect(key, here), 160)}`"
            message = f"Effect e{key} {found} here, but {given}"
        yield Difference("effect", key, f"e{key}", message, absent=here is None)


def _tops(replayed: State, written: State) -> Iterator[Difference]:
    """Only the cards that both have on top: any other is reported as an object."""
    for player in sorted(replayed.top.keys() & written.top.keys()):
        common = set(replayed.top[player]) & set(written.top[player])
        there, here = ([one for one in state.top[player] if one in common] for state in (replayed, written))
        if there != here:
            message = (
                f"The top of {player}'s library is {id_list(here)} here, but the events give {id_list(there)}"
            )
            yield Difference("top", player, f"{player} top", message)


def _stack(replayed: State, written: State) -> Iterator[Difference]:
    unmatched: dict[int, int | Ability] = dict(enumerate(replayed.stack))
    order = []
    for index, entry in enumerate(written.stack):
        match = next((depth for depth, other in unmatched.items() if _is_same_entry(other, entry)), None)
        if match is not None:
            order.append(match)
            del unmatched[match]
        elif not isinstance(entry, int):
            message = f"The stack holds {stack_label(written, entry)} here, but not after the events"
            yield Difference("ability", index, "stack", message)
    for entry in unmatched.values():
        if not isinstance(entry, int):
            message = f"The events leave {stack_label(replayed, entry)} on the stack, but it is missing here"
            yield Difference("ability", -1, "stack", message, absent=True)
    if order != sorted(order):
        there, here = (listing(state.stack_refs()) for state in (replayed, written))
        yield Difference("stack", "stack", "stack", f"The stack is {here} here, but the events give {there}")


def _is_same_entry(replayed: int | Ability, written: int | Ability) -> bool:
    if isinstance(replayed, int) or isinstance(written, int):
        return replayed == written
    return written.source in (None, replayed.source) and written.controller == replayed.controller
