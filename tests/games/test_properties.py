"""Properties that must hold in every game, tested over random rules, seats and seeds."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardtui
from cardtui import IllegalMove, Rank, Record
from cardtui.core.sentences import PlayerNames
from cardtui.games import gofish, war
from cardtui.games.gofish.engine import GoFish
from cardtui.games.registry import VARIANTS
from cardtui.session.runner.match import Match
from tests.games.helpers import (
    StartedGame,
    deal_game,
    fixture_deal,
    game_configs,
    go_fish_configs,
    play_randomly,
    random_move,
    seeds,
    start_and_record,
    war_configs,
    with_swaps,
)


def cards_in_play(engine):
    """Count each card in all of a game's piles and sets, and check each pile's stated length."""
    piles = [*engine.piles, *engine.played_piles]
    if isinstance(engine, GoFish):
        piles += [laid for sets in engine.sets for laid in sets]
    assert all(len(pile) == len(list(pile)) for pile in piles)
    return Counter(card for pile in piles for card in pile)


@given(game_configs, seeds)
def test_no_card_is_lost_or_doubled_at_any_event_and_the_game_ends(config, seed):
    game_type, rules, deal = deal_game(config, seed)
    engine = game_type.engine(rules, deal, seed)
    deck = Counter(set(deal.cards))

    def check(event):
        assert cards_in_play(engine) == deck

    engine.start(check)
    play_randomly(engine, seed)
    assert engine.result.winners


@given(war_configs(), seeds)
def test_every_war_ends_with_its_cards_counted_and_only_possible_frames_on_the_way(config, seed):
    name, seats, changes = config
    record = cardtui.play(name, seats=seats, seed=seed, rules=changes | {"rounds": 400})
    game_type = VARIANTS[name].game_type
    result = record.result
    assert sum(result.scores) == len(record.deal.cards) == changes["deck"] // seats * seats
    assert all(result.scores[seat] for seat in result.winners)
    player_names = PlayerNames(tuple("ABCD"[:seats]), viewer_seat=0)
    for event, view in cardtui.replay(record):
        assert sum(view.counts) + view.pot == sum(result.scores)
        assert game_type.is_valid_frame(event, view, record.rules, seats, 0)
        assert game_type.narrate(event, view, player_names)


def test_a_double_war_has_fourteen_cards_at_every_step():
    frames = cardtui.replay(cardtui.play("war", deal=fixture_deal("war-twice")))
    assert {sum(view.counts) + view.pot for _, view in frames} == {14}


@given(go_fish_configs(), seeds)
def test_a_hand_stays_sorted_and_the_legal_asks_follow_from_it(config, seed):
    name, seats, changes = config
    engine = StartedGame(name, seats=seats, seed=seed, **changes).engine
    rng = Random(seed)
    while (seat := engine.to_move) is not None:
        view = engine.view(seat)
        ranks = [card.rank for card in view.hand]
        assert ranks == sorted(ranks)
        assert max(Counter(ranks).values(), default=0) < view.rules.set_size
        if view.stage == "ask":
            others = [other for other, count in enumerate(view.counts) if count and other != seat]
            held_ranks = sorted(set(ranks))
            expected = tuple(gofish.Ask(other, rank) for other in others for rank in held_ranks)
            assert view.legal == expected
        engine.apply(seat, random_move(engine, rng))


@given(game_configs, seeds, st.data())
def test_a_record_replays_to_the_same_frames(config, seed, data):
    name, seats, changes = config
    bots = ["random"] * seats if VARIANTS[name].game_type.levels else []
    record = cardtui.play(name, bots, seats=seats, seed=seed, rules=changes)
    seat = data.draw(st.integers(0, seats - 1))
    start = Record(game=name, rules=record.rules, seed=seed, seats=record.seats, deal=record.deal)
    live = Match(
        start, {seat: cardtui.level(bot, name) for seat, bot in enumerate(bots)}, viewers=[seat]
    )
    live.play_to_end()
    reopened = Record.from_json(record.to_json())
    assert reopened == record
    assert list(cardtui.replay(reopened, seat)) == list(live.frames[seat])


def random_swaps(cards, rng):
    """Return a dict that maps the given cards to a random reordering of the same cards."""
    return dict(zip(cards, rng.sample(cards, len(cards)), strict=True))


@given(go_fish_configs(), seeds, st.integers(0, 25), st.data())
def test_permuting_hidden_go_fish_cards_changes_nothing_a_seat_is_told(config, seed, moves, data):
    game_type, rules, deal = deal_game(config, seed)
    seat = data.draw(st.integers(0, len(deal.hands) - 1))
    rng = Random(seed)
    engine, frames = start_and_record(game_type, rules, deal, seed, seat)
    play_randomly(engine, seed, moves)
    seen = {card for _, view in frames for card in view.hand}
    for event, _ in frames:
        seen |= {*getattr(event, "cards", ()), getattr(event, "card", None)}
    hidden = [card for card in deal.cards if card not in seen]
    # Asks, and sets that were not laid, reveal something about the ranks in a hand. A hidden card
    # in a hand is therefore swapped only within its rank. Cards still in the pond may swap freely.
    swaps = random_swaps([card for card in hidden if card in engine.pond], rng)
    other = with_swaps(deal, swaps)
    for rank in Rank:
        other = with_swaps(other, random_swaps([card for card in hidden if card.rank == rank], rng))
    twin, twin_frames = start_and_record(game_type, rules, other, seed, seat)
    for mover, move in engine.moves:
        twin.apply(mover, move)
    assert twin_frames == frames


def test_the_order_that_cards_were_drawn_in_is_not_told():
    def events_after_ask(deal):
        return StartedGame("books", deal).ask(1, "7")

    assert events_after_ask("7C 2C / 7D 7S 3C") == events_after_ask("7C 2C / 7S 7D 3C")


def test_another_seats_ranks_are_not_told():
    def seen_by_seat_0(deal):
        game = StartedGame("books", deal)
        game.ask(1, "2")
        return [game.engine.seen_by(0, event) for event in game.events], game.engine.view(0)

    first_deal = "2C / 3C 4C / pond: 5C 9H KH"
    second_deal = "2C / 9H KH / pond: 5C 3C 4C"
    assert seen_by_seat_0(first_deal) == seen_by_seat_0(second_deal)


@given(war_configs(), seeds, st.integers(0, 12))
def test_permuting_hidden_war_cards_changes_nothing_a_seat_is_told(config, seed, rounds):
    game_type, rules, deal = deal_game(config, seed)
    engine, frames = start_and_record(game_type, rules, deal, seed, 0)
    play_randomly(engine, seed, rounds)
    seen = {card for event, _ in frames if isinstance(event, war.Turned) for card in event.cards}
    seen |= {card for _, view in frames for cards in view.turned_over for card in cards}
    swaps = random_swaps([card for card in deal.cards if card not in seen], Random(seed))
    twin, twin_frames = start_and_record(game_type, rules, with_swaps(deal, swaps), seed, 0)
    play_randomly(twin, seed, rounds)
    assert twin_frames == frames


odd_values = st.integers(-2, 15) | st.sampled_from([None, "7", 2.5, (), *Rank])
odd_moves = (
    st.builds(gofish.Ask, odd_values, odd_values)
    | st.builds(gofish.Call, st.sampled_from(["heads", "edge", None]))
    | st.builds(gofish.Choose, odd_values)
    | odd_values
)


def is_legal(engine, seat, move):
    """Return whether one of the generated `odd_moves` happens to be legal for a seat now."""
    view = engine.view(0 if engine.to_move is None else engine.to_move)
    if seat != engine.to_move or not isinstance(view, gofish.View):
        return False
    if view.stage == "call":
        return move == gofish.Call("heads")
    if view.stage == "choose":
        return move in [gofish.Choose(starter) for starter in range(len(view.counts))]
    return move in view.legal


@given(game_configs, seeds, st.integers(0, 30), st.lists(odd_moves, min_size=5, max_size=15))
def test_an_illegal_move_changes_nothing(config, seed, moves, attempts):
    game_type, rules, deal = deal_game(config, seed)
    games = [start_and_record(game_type, rules, deal, seed, 0) for _ in range(2)]
    for engine, _ in games:
        play_randomly(engine, seed, moves)
    (engine, frames), (twin, twin_frames) = games
    for move in attempts:
        for seat in range(-1, 7):
            if not is_legal(engine, seat, move):
                with pytest.raises(IllegalMove):
                    engine.apply(seat, move)
    play_randomly(engine, seed, 30)
    play_randomly(twin, seed, 30)
    assert (frames, engine.moves, engine.totals()) == (twin_frames, twin.moves, twin.totals())
