"""A keyframe's rows to a state, and a state to rows."""

from collections.abc import Iterable, Mapping, Sequence

from mgn.game.replay import new_tuple, without
from mgn.game.state import Ability, Effect, GameObject, Player, State
from mgn.syntax.lines import (
    AbilityRef,
    EffectRef,
    EffectRow,
    Event,
    GameRow,
    LifeRow,
    ObjectRef,
    PlayerRef,
    Ref,
    Row,
    ZoneRow,
)
from mgn.syntax.memo import Memo
from mgn.syntax.printer import spell_details, spell_objects
from mgn.syntax.spelling import quote
from mgn.syntax.vocabulary import CONTROLLED_ZONES, ZONES

# Well inside the limit on a line, so that a crowded zone takes several rows.
_ROW_CHARACTERS = 30_000


def _row_objects(row: ZoneRow) -> dict[int, GameObject]:
    zone, player = row.zone, row.player
    controller = player if zone in CONTROLLED_ZONES else None
    objects: dict[int, GameObject] = {}
    # Backwards, since the first of a repeated id counts.
    for item in reversed(row.items):
        if type(item) is ObjectRef:
            owner, attributes = player, item.attributes
            if "owner" in attributes:
                owner, attributes = attributes["owner"], without(attributes, ("owner",))
            held = new_tuple(GameObject, (zone, owner, controller, item.name, attributes, item.counters))
            if len(item.ids) == 1:
                objects[item.ids.start] = held
            else:
                objects.update(dict.fromkeys(item.ids, held))
    return objects


_ROW_OBJECTS: Memo[ZoneRow, dict[int, GameObject]] = Memo(_row_objects, lambda row: row.size + 10, 60_000)


def effect_id(effect: Event) -> int | None:
    return next((ref.id for ref in effect.refs if type(ref) is EffectRef), None)


def _named(refs: Sequence[Ref]) -> list[int | str]:
    named: list[int | str] = []
    for ref in refs:
        if type(ref) is ObjectRef:
            named += ref.ids
        elif type(ref) is PlayerRef:
            named.append(ref.player)
        elif type(ref) is AbilityRef and ref.source is not None:
            named.append(ref.source)
    return named


def state_of_rows(rows: Sequence[Row]) -> tuple[State, bool]:
    """The state that the rows hold, and whether they repeat something, of which the first counts."""
    state = State()
    objects, players = state.objects, state.players
    listed = 0
    ordered: list[ZoneRow] = []
    repeats = False
    for row in reversed(rows):
        if type(row) is ZoneRow:
            objects.update(_ROW_OBJECTS[row])
            listed += row.size
            if row.zone == "top" or row.zone == "stack":
                ordered.append(row)
        elif type(row) is LifeRow:
            repeats = repeats or row.player in players
            players[row.player] = new_tuple(Player, (row.life, row.attributes, row.counters))
        elif type(row) is GameRow:
            state.attributes = {**state.attributes, **row.attributes}
        elif type(row) is EffectRow:
            written = row.effect
            source = next((one for one in _named(written.cause) if isinstance(one, int)), None)
            effect = Effect(written.text or "", source, frozenset(_named(written.recipients)), written.until)
            if (key := effect_id(written)) is None:
                state.passing_effects = (effect, *state.passing_effects)
            else:
                repeats = repeats or key in state.effects
                state.effects[key] = effect
    if ordered:
        _order(state, reversed(ordered))
    return state, repeats or listed != len(objects)


def _order(state: State, rows: Iterable[ZoneRow]) -> None:
    placed: set[int] = set()
    for row in rows:
        entries: list[int | Ability] = []
        for item in row.items:
            if isinstance(item, AbilityRef):
                source = None if item.source is None else state.objects.get(item.source)
                entries.append(
                    Ability(
                        item.source, row.player, item.attributes, item.counters, (), source and source.name
                    )
                )
                continue
            for object_id in item.ids:
                held = state.objects[object_id]
                if object_id not in placed and (held.holder, held.zone) == (row.player, row.zone):
                    placed.add(object_id)
                    entries.append(object_id)
        if row.zone == "stack":
            state.stack += entries
        elif entries:
            state.top[row.player] = (
                *state.top.get(row.player, ()),
                *(e for e in entries if isinstance(e, int)),
            )


def object_details(held: GameObject) -> str:
    """What follows an object's id in its row."""
    attributes = held.attributes if held.holder == held.owner else {**held.attributes, "owner": held.owner}
    return spell_details(held.name, attributes, held.counters)


def zone_rows(state: State, player: str, zone: str, ids: Sequence[int]) -> list[str]:
    batches: list[list[tuple[range, str]]] = [[]]
    length = 0
    previous, details = None, ""
    for object_id in ids:
        if (held := state.objects[object_id]) is not previous:
            previous, details = held, object_details(held)
        if length + len(details) > _ROW_CHARACTERS:
            batches.append([])
            length = 0
        batches[-1].append((range(object_id, object_id + 1), details))
        length += len(details) + 13
    return [f"| {player} {zone} {spell_objects(batch)}" for batch in batches if batch]


def life_row(player: str, standing: Player) -> str:
    return f"| {player} life {standing.life} {spell_details(None, standing.attributes, standing.counters)}".rstrip()


def spell_effect(key: int | None, effect: Effect) -> str:
    """An effect as its event, which is also its row after the bar."""
    parts = ["effect", *([] if key is None else [f"e{key}"]), quote(effect.text)]
    if effect.source is not None:
        parts.append(f"by #{effect.source}")
    if effect.affects:
        ids = sorted(one for one in effect.affects if isinstance(one, int))
        parts += ["on", *sorted(one for one in effect.affects if isinstance(one, str))]
        parts += [spell_objects((range(one, one + 1), "") for one in ids)] if ids else []
    if effect.until:
        parts.append(f"until {effect.until}")
    return " ".join(parts)


def stack_rows(state: State) -> list[str]:
    """One row for each spell or ability, since the controllers may alternate."""
    entries = []
    for entry, ref in zip(state.stack, state.stack_refs(), strict=True):
        if isinstance(entry, int):
            held = state.objects[entry]
            entries.append((held.holder, f"{ref} {object_details(held)}"))
        else:
            entries.append(
                (entry.controller, f"{ref} {spell_details(None, entry.attributes, entry.counters)}")
            )
    return [f"| {player} stack {text.rstrip()}" for player, text in entries]


def clocks_row(readings: Mapping[str, str]) -> str:
    return "| clocks " + " ".join(f"{clock}={reading}" for clock, reading in readings.items())


def keyframe_rows(state: State, readings: Mapping[str, str] | None = None) -> list[str]:
    """The rows of a keyframe that holds this state, in the canonical spelling and order."""
    rows = [clocks_row(readings)] if readings else []
    if state.attributes:
        rows.append(f"| game {spell_details(None, state.attributes, {})}")
    zones = state.zones()
    for player in sorted({*state.players, *(holder for holder, _ in zones)}):
        standing = state.players.get(player)
        if standing is not None and standing.life is not None:
            rows.append(life_row(player, standing))
        for zone in ZONES:
            if zone != "stack" and (player, zone) in zones:
                rows += zone_rows(state, player, zone, zones[player, zone])
    rows += stack_rows(state)
    effects = sorted(state.effects.items())
    return rows + [f"| {spell_effect(key, effect)}" for key, effect in effects if effect.until != "eot"]
