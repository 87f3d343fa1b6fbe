from tests.arena.logs import BATTLEFIELD, BEAR, BOLT, HAND, KNIGHT, LAND, LIBRARY, REVEALED, Match


def started():
    match = Match()
    match.begin()
    return match


def finish(match):
    match.send()
    match.next_turn()
    return match.end()


def test_a_mulligan_replaces_ids_without_an_annotation(imported):
    match = Match()

    def ask(*seats):
        for seat, player in match.players.items():
            player["pendingMessageType"] = "ClientMessageType_MulliganResp" if seat in seats else ""
        match.send()

    match.deal(1, [LAND] * 4)
    match.deal(2)
    ask(1, 2)
    ask(2)
    for instance in match.zones[HAND[1]].copy():
        match.remove(instance)
    match.zones[LIBRARY[1]] = [next(match.ids) for _ in range(12)]
    match.deal(1, [BEAR, BOLT, LAND, LAND])
    ask(1)
    ask()
    match.move(min(match.zones[HAND[1]]), LIBRARY[1], "Put", bottom=True)
    match.next_turn()
    result = imported(match.end())
    assert result.events[1:7] == [
        "P2 draw #13..#16",
        "P1 mulligan",
        'P1 draw #1 "Bear", #2 "Bolt", #3 "Hill", #4 "Hill"',
        "P2 keep",
        "P1 keep",
        'move #1 "Bear" to bottom',
    ]
    assert '| P1 bottom #1 "Bear"' in result.keyframe("T1 P1")


def test_scrying(imported):
    match = started()
    library = match.zones[LIBRARY[1]]
    first, second = match.show(library[0], BEAR, LIBRARY[1], 1), match.show(library[1], BOLT, LIBRARY[1], 1)
    match.send()
    library.append(library.pop(0))
    match.annotate("Scry", 0, [first, second], topIds=[second], bottomIds=[first])
    result = imported(finish(match))
    assert result.has(
        'P1 look #5 "Bear", #6 "Bolt"', 'move #5 "Bear", #6 "Bolt" to top', 'move #5 "Bear" to bottom'
    )
    assert result.keyframe("T2 P2")[1:4] == [
        '| P1 top #6 "Bolt"',
        "| P1 library #7..#12",
        '| P1 bottom #5 "Bear"',
    ]


def test_a_search_names_only_the_card_that_is_found(imported):
    match = started()
    for instance in match.zones[LIBRARY[1]]:
        match.show(instance, KNIGHT, LIBRARY[1], 1)
    match.send()
    match.move(match.zones[LIBRARY[1]][3], HAND[1], "Put")
    match.shuffle(1)
    match.send()
    match.move(match.zones[LIBRARY[1]][0], HAND[1], "Draw", LAND)
    result = imported(finish(match))
    assert result.has("step main1", 'move #8 "Knight" to hand', "P1 shuffle", 'P1 draw #5 "Hill"')


def test_a_few_cards_in_a_random_order_are_no_shuffle(imported):
    match = started()
    library = match.zones[LIBRARY[1]]
    for instance, card in zip(library, (BEAR, BOLT), strict=False):
        match.show(instance, card, LIBRARY[1], 1)
    match.send()
    match.shuffle(1, library[:2])
    result = imported(finish(match))
    assert result.has("hide #5 #6", "move #5 #6 to bottom")
    assert "P1 shuffle" not in result.events


def test_a_card_that_leaves_a_hand_unseen_hides_the_known_ones(imported):
    match = started()
    match.move(match.put(BEAR, seat=2), HAND[2], "Return")
    match.send()
    match.next_turn()
    match.move(min(match.zones[HAND[2]]), LIBRARY[2], "Put")
    result = imported(finish(match))
    assert '| P2 hand #13..#16, #17 "Bear"' in result.keyframe("T2 P2")
    assert result.has("hide #17", "move #13 to top")


def test_a_revealed_card_is_the_one_that_is_played_later(imported):
    match = started()
    match.zones[REVEALED].append(match.show(900, KNIGHT, HAND[2], 2, "RevealedCard"))
    match.send()
    lowest, *_, highest = sorted(match.zones[HAND[2]])
    match.move(lowest, BATTLEFIELD, "PlayLand", LAND, seat=2)
    match.move(highest, BATTLEFIELD, "Put", KNIGHT, seat=2)
    assert imported(finish(match)).has(
        'reveal #13 "Knight"', 'P2 play #14 "Hill"', 'move #13 "Knight" to battlefield pt=2/2'
    )


def test_an_opponents_draw_names_nothing_even_if_the_card_is_then_shown(imported):
    match = started()
    card = match.move(match.zones[LIBRARY[2]][0], HAND[2], "Draw")
    match.show(card, BOLT, HAND[2], 2, visibility="Visibility_Public")
    assert imported(finish(match)).has("P2 draw #17", 'reveal #17 "Bolt"')
