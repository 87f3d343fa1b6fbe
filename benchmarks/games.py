"""Random games that are valid by construction.

The table here is a model of its own, sharing nothing with the engine, so checking its games tests the engine.
"""

import random
from dataclasses import dataclass, field

LANDS = ["Forest", "Island", "Swamp", "Mountain", "Plains", "Stomping Ground", "Urza's Saga"]
CREATURES = [
    "Grizzly Bears",
    "Serra Angel",
    "Llanowar Elves",
    "Lim-Dûl's Cohort",
    "Thalia, Guardian of Thraben",
]
SPELLS = ["Lightning Bolt", "Opt", "Mind Rot", "Raise the Alarm", "Doom Blade", "Battlegrowth", "Unsummon"]


@dataclass
class Card:
    id: int
    name: str
    known: bool = False
    tapped: bool = False
    token: bool = False
    boosts: int = 0

    def __str__(self) -> str:
        return f'#{self.id} "{self.name}"' if self.known else f"#{self.id}"

    def in_row(self) -> str:
        return f"{self}{' tapped' * self.tapped}{' token' * self.token}" + f" ({self.boosts} +1/+1)" * bool(
            self.boosts
        )


@dataclass
class Side:
    player: str
    library: list[Card]
    life: int = 20
    hand: list[Card] = field(default_factory=list)
    battlefield: list[Card] = field(default_factory=list)
    graveyard: list[Card] = field(default_factory=list)

    def creatures(self) -> list[Card]:
        return [card for card in self.battlefield if card.name not in LANDS]


class Table:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.lines: list[str] = []
        self.seconds = chance.randrange(30)
        self.next_id = chance.randrange(1, 90_000)
        self.sides = [Side(player, [self.new_card() for _ in range(60)]) for player in ("P1", "P2")]

    def new_card(self, name: str = "") -> Card:
        self.next_id += 1
        return Card(self.next_id, name or self.chance.choice(self.chance.choice([LANDS, CREATURES, SPELLS])))

    def say(self, event: str) -> None:
        self.seconds += self.chance.choice([0, 0, 1, 2, 9])
        self.lines.append(f"{self.seconds // 60}:{self.seconds % 60:02} {event}")

    def keyframe(self, head: str) -> None:
        self.lines += ["", f"keyframe {head}"]
        for side in self.sides:
            self.lines.append(f"| {side.player} life {side.life}")
            if side.library:
                last = f"..{side.library[-1]}" if len(side.library) > 1 else ""
                self.lines.append(f"| {side.player} library {side.library[0]}{last}")
            for zone in ("hand", "battlefield", "graveyard"):
                if cards := getattr(side, zone):
                    self.lines.append(f"| {side.player} {zone} {', '.join(card.in_row() for card in cards)}")
        self.lines.append("")

    def draw(self, side: Side, count: int = 1) -> None:
        cards, side.library = side.library[:count], side.library[count:]
        for card in cards:
            card.known = side.player == "P1"
        side.hand += cards
        if cards:
            self.say(f"{side.player} draw {', '.join(map(str, cards))}")

    def leave_battlefield(self, side: Side, card: Card, zone: list[Card]) -> None:
        side.battlefield.remove(card)
        card.tapped, card.boosts = False, 0
        if not card.token:
            zone.append(card)

    def damage(self, side: Side, amount: int, source: Card) -> None:
        side.life -= amount
        self.say(f"deal {amount} to {side.player} by #{source.id} = {side.life}")

    def cast(self, side: Side, other: Side, card: Card, lands: list[Card]) -> None:
        side.hand.remove(card)
        card.known = True
        for land in lands:
            land.tapped = True
        self.say(f"{side.player} cast {card} tapping {' '.join(f'#{land.id}' for land in lands)}")
        zone = "battlefield" if card.name in CREATURES else "graveyard"
        getattr(side, zone).append(card)
        self.say(f"resolve {card} to {zone}")
        if card.name == "Lightning Bolt":
            self.damage(other, 3, card)
        elif card.name == "Opt":
            self.draw(side)
        elif card.name == "Mind Rot" and other.hand:
            other.graveyard.append(other.hand.pop())
            other.graveyard[-1].known = True
            self.say(f"{other.player} discard {other.graveyard[-1]} by #{card.id}")
        elif card.name == "Raise the Alarm":
            token = self.new_card("Soldier")
            token.known = token.token = True
            side.battlefield.append(token)
            self.say(f"{side.player} create token {token} by #{card.id}")
        elif card.name == "Battlegrowth" and side.creatures():
            grown = self.chance.choice(side.creatures())
            grown.boosts += 1
            self.say(f"add 1 +1/+1 to #{grown.id}")
        elif card.name in ("Doom Blade", "Unsummon") and other.creatures():
            victim = self.chance.choice(other.creatures())
            dies = card.name == "Doom Blade"
            self.leave_battlefield(other, victim, other.graveyard if dies else other.hand)
            self.say(f"destroy {victim} by #{card.id}" if dies else f"move {victim} to hand")

    def turn(self, number: int) -> None:
        side, other = self.sides[::-1] if number % 2 == 0 else self.sides
        self.keyframe(f"T{number} {side.player}")
        self.say("step untap")
        self.say(f"{side.player} untap all")
        for card in side.battlefield:
            card.tapped = False
        self.say("step draw")
        self.draw(side)
        self.say("step main1")
        if land := next((card for card in side.hand if card.name in LANDS), None):
            side.hand.remove(land)
            side.battlefield.append(land)
            land.known = True
            self.say(f"{side.player} play {land}")
        for card in [card for card in side.hand if card.name not in LANDS]:
            if lands := [land for land in side.battlefield if land.name in LANDS and not land.tapped][:2]:
                self.cast(side, other, card, lands)
        if attackers := [card for card in side.creatures() if self.chance.random() < 0.6]:
            self.say("step attackers")
            self.say(
                f"{side.player} attack {other.player} with {' '.join(f'#{card.id}' for card in attackers)}"
            )
            self.say(f"{side.player} trigger {attackers[0]}")
            self.say(f"resolve ^{attackers[0].id}")
            self.say("step damage")
            for card in attackers:
                card.tapped = True
                self.damage(other, 1 + card.boosts, card)
        self.say("step end")


def generated_game(seed: int, turns: int = 16) -> str:
    table = Table(random.Random(seed))
    table.lines += [
        '[MGN "1"]',
        f'[P1 "Red {seed}"]',
        f'[P2 "Blue {seed}"]',
        '[Perspective "P1"]',
        '[Game "1"]',
    ]
    table.keyframe("pregame")
    for side in table.sides:
        table.draw(side, 7)
    for number in range(1, turns + 1):
        table.turn(number)
    table.say("P2 concede")
    table.say("result P1")
    return "\n".join(table.lines) + "\n\n"
