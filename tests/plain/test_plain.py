"""Tests of plain mode, which pipe lines into a command and read what it prints."""

import re

import pytest

from cardtui import Rank
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.games.gofish.bots.coach import Coach, RankNote
from cardtui.games.registry import VARIANTS
from tests.session.helpers import store_game

RANKS = "2 3 4 5 6 7 8 9 10 j q k a"


@pytest.mark.parametrize(
    ("word", "ranks"),
    [("7", "sevens"), ("10", "tens"), ("t", "tens"), ("Jacks", "jacks"), (" ACE ", "aces")],
)
def test_a_rank_is_understood_however_it_is_typed(plain, word, ranks):
    assert f"You ask for {ranks}." in plain("play books --deal deal.txt", word)


def test_cards_are_listed_by_count_and_only_hand_gives_their_suits(plain):
    output = plain("play books --deal deal.txt", "7", "hand")
    assert "Dizzy gives you a seven.\nYour hand: two sevens, a ten, a jack and an ace." in output
    assert "Your hand: seven of clubs, seven of spades, ten of hearts," in output


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("k", "You have no kings."),
        ("banana", "'banana' is not a card."),
        ("I can't", "is not a card."),
        ("give me a card", "is not a card."),
        ("pond", "The pond has 42 cards."),
        ("last", "with 42 in the pond.\nYour turn."),
        ("score", "Dizzy has 6 cards and 0 books."),
        ("help", "Collect books"),
        ("hint", "Ask for "),
        ("notes", "Dizzy: sevens about"),
        ("undo", "nothing to undo"),
        ("quit", "Goodbye."),
    ],
)
def test_every_command_gets_an_answer_and_makes_no_move(plain, word, answer):
    output = plain("play books --deal deal.txt", word)
    assert answer in output
    assert "You ask" not in output


def test_notes_never_round_an_estimate_to_a_certainty(plain, monkeypatch):
    estimates = [
        RankNote(1, Rank.TEN, "unknown", 0, 0.005),
        RankNote(1, Rank.ACE, "unknown", 0, 0.995),
    ]
    monkeypatch.setattr(Coach, "notes", lambda self, view: estimates)
    assert "tens under 5%, aces over 95%." in plain("play books --deal deal.txt", "notes")


def test_the_whole_of_pairs_is_played_from_the_menu_through_the_toss_into_a_second_game(plain):
    output = plain("", "pairs", "heads", "me", *RANKS.split() * 60, "yes")
    assert "Call the coin" in output
    assert "Play again?" in output
    assert output.count("Go Fish: Pairs, deal") == 2


def test_war_is_played_a_round_at_a_time_to_the_next_war_and_to_the_end(plain):
    output = plain("play war --seed 3", "", "war", "end")
    prompts = output.split("Enter to turn a card")
    assert "Round 1." in prompts[1]
    assert "Round 2." not in prompts[1]
    assert prompts[2].count("A tie: WAR!") == 1
    assert "Play again?" in prompts[3]
    assert prompts[3].count("Round ") == 1


def test_set_up_takes_your_own_name_unless_another_player_has_it(plain):
    output = plain("", "setup", "war", "add Mia", "name Mia", "name Mum", "play")
    assert "You play as Mia." not in output
    assert "You play as Mum." in output
    assert "Mum 17, Dizzy 17, Mia 17." in output


def test_a_family_is_seated_in_set_up_and_plays_war_for_four_to_its_end(plain):
    commands = ("add Mia", "add Leo", "add computer", "remove 2", "add computer", "fighters=all")
    output = plain("", "setup", "war", *commands, "more", "play", *[""] * 60)
    assert "the table is full: remove" in output.lower()
    assert output.index("until=") < output.index("Type a change") < output.index("pickup=")
    assert re.search(r"Cat turns over the .*, Mia the .*, Leo the .*, Dizzy the ", output)
    assert "A tie: WAR! Everyone fights." in output
    assert re.search(r"out of cards\.\n\w+ is out.*\n.*win", output)
    assert "Mia, Leo, Dizzy" in plain("stats")


def test_the_all_command_narrates_every_round_of_war(plain):
    assert plain("play war-classic --seed 3 --rule rounds=20", "all").count("Round ") == 20


def test_resume_and_undo(plain):
    plain("play books --deal deal.txt", "7", "10")
    output = plain("resume", "undo")
    assert "Where you left off:" in output
    assert output.rsplit("Your hand: ", 1)[1].startswith("two sevens, a ten, a jack")


@pytest.mark.parametrize("lines", [["2 puddle"], ["ask Puddle for twos"], ["2", "2"], ["2", "pud"]])
def test_with_several_opponents_you_say_whom(plain, lines, tmp_path):
    (tmp_path / "three.txt").write_text("2C\n3C\n4C")
    assert "You ask Puddle for twos." in plain(
        "play books --deal three.txt --vs random,random", *lines
    )


def test_hot_seat_play_scrolls_a_hand_away_and_narrates_each_move_once_by_name(plain):
    output = plain(
        "play books --deal deal.txt --name Ben --vs human:Ana", "", "7", "7", "", "2", ""
    )
    _, ben, ana, ben_again = output.split("Pass the keyboard to ")
    private, public = ben.split("\n" * 100)
    assert "a seven, a ten, a jack and an ace" in private
    assert not re.search(r"\bten\b|nine|You", public + ana.split("\n" * 100)[1])
    assert "You drew a nine." in ben_again
    assert "eight" not in ben_again
    assert output.count("asks for twos.") == 1


def test_someone_who_goes_again_sees_their_cards_only_by_asking(plain):
    output = plain("play books --deal deal.txt --name Ben --vs human:Ana", "", "7", "", "j")
    assert output.split("Ben, ask for another card")[1].count("Your hand: ") == 1
    assert "Ben asks for jacks." in output


def test_a_stray_word_at_the_hand_over_shows_no_cards(plain):
    assert "Your hand" not in plain("play books --vs human:Ana", "7", "help")


def test_a_game_is_set_up_saved_and_started_from_the_menu(plain):
    output = plain(
        "", "setup", "books", "vs expert, memory", "hand-size=20", "refill one", "save Gran", "menu"
    )
    assert "3 hands of 20 need 60 cards" in output
    assert "Out of cards? Draw one new card." in plain("", "gran", "help")
    assert AppState().settings.values.saved["Gran"].vs == ("expert", "memory")


def test_a_replay_with_nobody_typing_prints_the_whole_game(plain):
    record = store_game("books")
    output = plain(f"replay {AppState().game_store.path(record.id)}")
    assert len(re.findall("asks? for", output)) == record.result.length


def test_history_leads_to_a_text_review(plain):
    store_game("books", seed=5)
    output = plain("", "history", "1", "review", *[""] * 60)
    assert output.index("Skill: ") < output.index("Try again")
    assert output.count("Try again") == 3
    skipped = plain("", "history", "1", "review", "skip")
    assert (skipped.count("Try again"), skipped.count("was better")) == (1, 0)


def test_a_replay_lists_its_commands_once(plain):
    output = plain(f"replay {store_game('books').id}", *[""] * 9, "quit")
    assert output.count("Enter") == 1
    assert "You ask for" in output


def test_the_last_command_repeats_everything_since_your_previous_move(plain):
    output = plain("play books --deal deal.txt", "7", "7", "last")
    *_, first_narration, repeated, _ = output.split("Your turn.\n")
    assert repeated.startswith('You ask for sevens.\nDizzy says "Go Fish!"')
    assert first_narration.startswith(repeated)


def test_in_hands_on_play_you_answer_and_draw_and_wrong_answers_are_corrected(plain, tmp_path):
    (tmp_path / "junior.txt").write_text("2C 5C 7C\n2H\npond: 3C 4C 6C 8C 8D")
    output = plain("play junior --deal junior.txt", "5", "", "Go fish!", "7", "pond", "2")
    phrases = (
        "Press Enter to draw",
        "You draw a seahorse",
        "you do have a crab",
        "Not that one",
        "The pond has",
        "You give Clover a crab.",
    )
    positions = [output.index(phrase) for phrase in phrases]
    assert positions == sorted(positions)
    assert "Press Enter" not in plain("play junior --deal junior.txt --no-hands-on", "5")
    assert "Press Enter" in plain("--hands-on play books --deal junior.txt", "5")


@pytest.mark.parametrize(("text", "is_given"), [("here you go", True), ("go", False)])
def test_in_hands_on_play_here_you_go_is_not_go_fish(plain, tmp_path, text, is_given):
    (tmp_path / "junior.txt").write_text("2C 5C 7C\n2H\npond: 3C 4C 6C 8C 8D")
    output = plain("play junior --deal junior.txt", "5", "", text)
    assert ("You give Clover a crab." in output) == is_given
    assert ("Look again" in output) != is_given


def test_a_name_answers_who_starts_though_it_is_also_an_x_ray_command(plain):
    output = plain("play pairs --vs human:Xavier --name Ana --seed 1", "tails", "x")
    assert "Who starts?" in output
    assert "Pass the keyboard to Xavier" in output


def test_saved_set_ups_are_numbered_after_the_games(plain):
    plain("", "setup", "books", "save Gran", "menu")
    menu = plain("")
    assert f"{len(VARIANTS)}, {list(VARIANTS)[-1]}:" in menu
    assert f"{len(VARIANTS) + 1}, Gran:" in menu
    assert "Go Fish: Books, deal" in plain("", str(len(VARIANTS) + 1))


def test_ascii_mode_spells_a_name_in_ascii(plain):
    assert plain("play books --ascii --name Zoë --vs human:花").isascii()


@pytest.mark.parametrize(
    "text",
    [
        "Do you have any sevens?",
        "give me your 7s",
        "I'll take your sevens",
        "what about 7s",
        "a seven",
        "7's",
        "Got any 7’s, please?",
        "７",
        "7♣",
    ],
)
def test_an_ask_is_understood_as_people_say_it(plain, text):
    assert "You ask for sevens." in plain("play books --deal deal.txt", text)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Jack, do you have any twos?", "Jack for twos"),
        ("May, give me a jack", "May for jacks"),
        ("ask Jack for an ace", "Jack for aces"),
        ("a may", "May for aces"),
    ],
)
def test_a_name_may_be_a_rank_or_an_ordinary_word(plain, tmp_path, text, asked):
    (tmp_path / "three.txt").write_text("2C JC AC\n3C\n4C")
    output = plain("play books --deal three.txt --vs human:Jack --vs human:May", "", text)
    assert f"Cat asks {asked}." in output


def test_two_ranks_at_once_make_no_ask(plain):
    output = plain("play books --deal deal.txt", "sevens or tens")
    assert "more than one card" in output
    assert "You ask" not in output


def test_the_x_ray_lists_each_pile_after_the_deal_and_each_round_and_again_in_a_replay(
    plain, tmp_path
):
    (tmp_path / "war.txt").write_text("8H 3S KH\n2S 2H")
    output = plain("play war --deal war.txt --xray", "", "steps", "", "no")
    piles = [
        "You: head -> 8H -> 3S -> KH <- tail",
        "Dizzy: head -> 2S -> 2H <- tail",
        "You: head -> 3S -> KH -> 8H -> 2S <- tail",
        "Dizzy: head -> 2H <- tail",
        "You: head -> KH -> 8H -> 2S -> 3S -> 2H <- tail",
        "Dizzy: head -> None <- tail",
    ]
    assert re.findall(".*<- tail", output) == piles
    assert re.search(r"You, add_bottom, O\(1\): KH's next .* self.tail.next = node", output)
    (entry,) = AppState().game_store.list_games().games
    assert re.findall(".*<- tail", plain(f"replay {entry.id} --xray")) == piles


def test_the_steps_of_the_last_round_can_be_listed_and_s_still_means_same(plain, tmp_path):
    (tmp_path / "war.txt").write_text("AH\nKS")
    output = plain("play war --deal war.txt --xray", "", "steps", "s", "", "no")
    assert output.count("Dizzy, take_top, O(1): tail becomes None") == 1
    assert output.count("Play again?") == 3


def test_the_steps_of_go_fish_go_back_to_your_own_ask(plain, tmp_path):
    (tmp_path / "fish.txt").write_text("2C 3C\n9H KH\npond: 4C 5C")
    output = plain("play books --deal fish.txt --xray", "2", "steps", "quit")
    assert re.findall("a new node, (..)", output) == ["4C", "5C"]


def test_the_x_ray_of_go_fish_has_the_pond_and_follows_every_ask_but_not_the_toss(plain):
    output = plain("play pairs --seed 3 --xray", "heads", "me", *RANKS.split())
    ask_count = len(re.findall("(ou ask|asks) for", output))
    assert output.count("Pond: head -> ") == ask_count + 1 > 3
    assert run(["play", "books", "--vs", "human:Ana", "--xray"]) == 2


def test_people_are_added_picked_and_renamed_and_each_has_a_profile(plain):
    plain("play war --rule rounds=1", "")
    output = plain(
        "", "name", "Mia", "who", "Leo", "frog", "page", "who", "1", "face", "pig", "page"
    )
    assert "You are now Mia, and keep your games." in output
    assert "1, Mia: the cat.\n2, Leo: the frog, playing now." in output
    assert re.findall(r"Aquarium: (\d) creature", output) == ["0", "1"]
    assert "Hoot the owl (expert): not beaten yet." in output
    assert "1, Mia: the pig, playing now." in plain("", "who", "")
    assert "People you can add: Leo." in plain("", "setup", "war")


def test_the_first_name_given_to_who_is_offered_the_games_played_as_you(plain):
    plain("play war", "", "menu")
    output = plain("", "who", "Mia", "yes", "fox")
    assert "Move 1 game from You to Mia?" in output
    assert "Mia is playing.\nresume: War." in output


def test_the_games_played_as_you_can_be_handed_over_later(plain):
    plain("play war", "", "menu")
    assert "Mai is playing.\n1, " in plain("", "who", "Mai", "no", "fox")
    output = plain("", "who", "rename mai", "Mia", "who", "rename you", "mia", "yes")
    assert "Mia is playing.\nresume: War." in output


def test_a_person_who_was_added_by_mistake_is_removed(plain):
    output = plain("", "who", "Loe", "", "who", "remove loe", "who", "7")
    assert "Loe is removed.\n\ncardtui: Go Fish, War and more.\n" in output
    assert "'7' is not in the list." in output


def test_a_character_is_added_to_a_set_up_by_name(plain):
    output = plain("", "setup", "pairs", "add Hoot")
    assert "against Dizzy the duck (random) and Hoot the owl (expert)." in output


def test_set_up_takes_a_games_number_as_the_menu_does(plain):
    assert "Go Fish: Books, deal" in plain("", "setup", "2", "play")


@pytest.mark.parametrize("command", ["stats", "history", "rules war"])
def test_a_command_that_only_prints_takes_the_plain_flag(plain, command):
    assert plain(f"{command} --plain") == plain(command)


def test_no_house_rule_has_a_label_that_only_repeats_its_value(plain):
    text = " ".join(plain("rules").split())
    assert "Use staged or shuffled." in text
    assert not re.search(r"Use \.|\b(\w+) \((just )?\1[ )]", text.replace("all (all", ""))


def test_two_people_are_merged_only_after_a_yes(plain):
    for name in ("Mia", "Amy"):
        plain(f"play war --name {name}", "end")
    output = plain("", "who", "merge amy", "Mia", "no", "who", "merge Amy into Mia", "yes", "stats")
    assert output.count("Amy and Mia become one person") == 2
    assert "Nothing has changed." in output
    assert "Amy" not in output.split("2 finished games.")[1]


def test_a_computer_has_its_characters_name_in_the_game_the_history_and_the_statistics(
    plain, capsys
):
    game = plain("play war --vs computer,computer --seed 1", "end")
    for output in (game, plain("history"), plain("stats")):
        assert "Puddle" in output
        assert "computer" not in output.lower()
    assert run(["stats", "--json"]) == 0
    assert '"opponent": "2 computers"' in capsys.readouterr().out


def test_the_only_computer_gets_the_hand_labelled_computer_or_with_its_name(plain, tmp_path):
    for label in ("Computer", "Hoot"):
        (tmp_path / "three.txt").write_text(f"{label}: AH\nA friend: 3C\nYou: 2C")
        output = plain("play war --deal three.txt --vs human:Ana,expert", "")
        assert "Hoot the ace of hearts" in output
