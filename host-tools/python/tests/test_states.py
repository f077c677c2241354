import copy
import pickle

import numpy as np
import pytest
from playing import GAMES, child, named, plane, play, start

import pocketlud


def perft(state, depth):
    if depth == 1:
        return len(state.legal_actions())
    return sum(perft(child(state, action), depth - 1) for action in state.legal_actions())


def test_actions_reach_the_known_numbers_of_positions():
    assert perft(start("chess"), 4) == 197_281
    assert perft(start("english-draughts"), 5) == 7_361


def test_a_game_is_played_to_its_end():
    state = start("tic-tac-toe")
    for action in [0, 3, 1, 4]:
        state.step(action)
    assert (state.player, state.returns, state.plies) == (0, [0, 0], 4)
    assert np.flatnonzero(state.legal_mask()).tolist() == state.legal_actions() == [2, 5, 6, 7, 8]
    won = child(state, 2)
    assert (won.is_over, won.is_truncated, won.player, won.returns) == (True, False, None, [1, -1])
    assert won.legal_actions() == [] and not won.legal_mask().any() and not state.is_over


def test_a_move_keeps_its_action_and_each_promotion_has_its_own():
    state = start("chess")
    knight = named(state)["6-21"]
    play(state, "8-24", "49-33", "24-33", "57-42", "33-41", "55-47", "41-49", "47-39")
    assert named(state)["6-21"] == knight
    play(state, "49-57")
    made = [child(state, action).pieces() for action in state.legal_actions()]
    names = {name for pieces in made for site, name, *_ in pieces if site == 57}
    assert names == {"Queen1", "Rook1", "Bishop1", "Knight1"}


def test_moves_that_have_no_number_are_offered_page_by_page():
    state, offered = play(start("lock.lud"), *["7-7"] * 6), []
    agent, guided = pocketlud.Agent(state.game, work=100_000), state.clone()
    while "more" in named(state):
        offered += named(state).keys() - {"more"}
        state = pickle.loads(pickle.dumps(play(state, "more")))
    assert sorted([*offered, *named(state)]) == sorted(f"0-{to}" for to in range(1, 36))
    while not guided.is_over:
        guided.step(agent.choose(guided)[0])
    assert guided.returns == [1]


def test_a_stack_outgrows_the_room_of_its_image():
    tall = play(start("tower.lud"), *["0-0"] * 400)
    for state in [tall, pickle.loads(pickle.dumps(tall))]:
        assert plane(state, "Disc").tolist() == [[400, 0]]
        assert plane(state, "top Disc").tolist() == [[1, 0]]
    batch = pocketlud.Batch(state.game, 2)
    for ply in range(400):
        batch.step([0, ply % 2])
    assert [len(batch[index].pieces()) for index in range(2)] == [400, 0]


def test_a_clone_keeps_the_history_that_repetition_needs():
    there_and_back = ["6-21", "62-45", "21-6", "45-62"]
    state = play(start("chess"), *there_and_back)
    for twin in [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]:
        assert play(twin, *there_and_back).is_over and not state.is_over


def test_players_keep_their_numbers_after_a_swap():
    state = play(start("pie.lud"), "0-0", "swap")
    assert state.seats == [1, 0] and state.player == 0
    assert plane(state, "observer 1").all() and plane(state, "observer 0", player=1).all()
    assert play(state, "3-3").returns == [1, -1]


def test_dice_are_a_turn_of_chance():
    state = start("backgammon")
    assert (state.is_chance, state.player, state.legal_actions()) == (True, None, list(range(36)))
    play(state, "outcome 16: [5, 3]")
    assert (state.dice, state.player, plane(state, "die 0")[0, 0]) == ([5, 3], 0, 5)


def test_many_dice_are_rolled_a_few_at_a_time():
    state = child(start("handful.lud"), 6**4 - 1)
    assert state.game.max_outcomes == 6**4 and len(state.legal_actions()) == 6**2
    assert child(pickle.loads(pickle.dumps(state)), 1).dice == [6, 6, 6, 6, 2, 1]


def sight(state, player):
    arrays = state.observation(player), state.picture(player)
    return state.pieces(player), *(array.tobytes() for array in arrays)


def test_a_player_sees_its_own_cards_and_no_others():
    def dealt(changed):
        state, draws = start("briscola"), 0
        while state.is_chance:
            state.step(int(draws == changed))
            draws += 1
        return state

    def hand(state, player):
        other = state.pieces(1 - player)
        return [
            piece for piece in state.pieces(player) if piece not in other and piece[1][0] != "?"
        ]

    usual, unseen = dealt(None), 0
    shown = set(usual.pieces(0)) & set(usual.pieces(1))
    for other in map(dealt, range(39)):
        assert other.pieces() != usual.pieces()
        if shown <= set(other.pieces(0)):
            is_same_hand = hand(other, 0) == hand(usual, 0)
            assert (sight(other, 0) == sight(usual, 0)) == is_same_hand
            unseen += is_same_hand
    assert len(hand(usual, 0)) == 3 and 0 < unseen < 39


def test_a_choice_that_is_made_at_once_is_not_seen():
    heads, tails = (play(start("pennies.lud"), name) for name in ["0-0", "1-1"])
    assert heads.game.is_simultaneous and heads.player == 1
    assert sight(heads, 1) == sight(tails, 1) and named(heads) == named(tails)
    assert (play(heads, "0-0").returns, play(tails, "0-0").returns) == ([1, -1], [-1, 1])


def test_gdl_has_its_own_moves_facts_and_goals():
    state = start("bids.kif")
    assert named(state) == {"(bid 1)": 0, "(bid 2)": 1} and state.game.num_actions == 2
    low, high = child(state, 0), child(state, 1)
    assert low.facts() == ["open"] and sight(low, 1) == sight(high, 1)
    play(high, "(bid 1)")
    assert high.facts() == ["(offer ann 2)", "(offer bob 1)"] and high.returns == [0.5, -1]
    truths = high.observation(1).ravel()[: len(state.game.facts)]
    assert [state.game.facts[fact] for fact in np.flatnonzero(truths)] == high.facts()
    assert not state.game.is_zero_sum


def test_an_observation_has_the_rows_of_the_board():
    state = play(start("connect-four", options=["Board Size/6x5"]), "2-2", "8-8")
    assert state.game.observation_shape[1:] == (5, 6) and state.game.cells[8] == (1, 2)
    for name, cell in [("Disc1", [0, 2]), ("Disc2", [1, 2]), ("last move", [1, 2])]:
        assert np.argwhere(plane(state, name)).tolist() == [cell]
    assert plane(start("oware"), "Seed").sum() == 48


def test_a_picture_shows_a_move_where_it_was_made():
    before, after = start("tic-tac-toe").picture(), play(start("tic-tac-toe"), "0-0").picture()
    assert before.shape == (200, 240, 3)
    rows, columns = np.nonzero((before != after).any(axis=2))
    assert rows.min() > 120 and columns.max() < 100


def test_a_game_is_stopped_at_its_limit():
    state = play(start("tic-tac-toe", max_plies=2), "0-0", "1-1")
    assert state.is_over and state.is_truncated and state.legal_actions() == []


def test_agents_win_and_know_it():
    state = play(start("tic-tac-toe"), "0-0", "3-3", "1-1", "4-4")
    for name in ["portfolio", "uct", "level-5"]:
        action, value = pocketlud.Agent(state.game, name, work=100_000).choose(state)
        assert action == 2 and value > 0.9


def test_agents_use_what_was_learnt_and_repeat_with_their_seed():
    def choice(name):
        state = start("reversi")
        return pocketlud.Agent(state.game, name, work=20_000, seed=5).choose(state)

    assert choice("portfolio") == choice("portfolio") != choice("unprepared")


@pytest.mark.parametrize(
    ("attempt", "error", "says"),
    [
        (lambda: pocketlud.load("ches"), pocketlud.GameError, "did you mean `chess`"),
        (lambda: pocketlud.load("Nope"), pocketlud.GameError, r"games\(\).* pass `ludii`"),
        (lambda: pocketlud.load("missing.lud"), pocketlud.GameError, "missing.lud"),
        (lambda: start("hex", options=["Size/1"]), pocketlud.GameError, "no option `Size`"),
        (lambda: start("hex", options="Size/1"), TypeError, "options is a list"),
        (lambda: start("hex", max_plies=0), ValueError, "max_plies must be 1 or more"),
        (lambda: start("hex").step(-1), ValueError, "action -1 is not legal"),
        (lambda: start("backgammon").step(36), ValueError, "action 36 is not legal"),
        (lambda: child(start("tower.lud"), 1).step(0), ValueError, "the game is over"),
        (lambda: start("hex").observation(2), ValueError, "players are 0 to 1"),
        (lambda: start("backgammon").observation(), ValueError, "nobody is to move"),
        (lambda: pocketlud.Agent(start("hex").game, "best"), ValueError, "alpha-beta"),
        (lambda: pocketlud.Agent(start("hex").game).choose(start("y")), ValueError, "another game"),
    ],
)
def test_a_mistake_is_named(attempt, error, says):
    with pytest.raises(error, match=says):
        attempt()


def test_a_pickle_of_rules_that_have_changed_is_refused(tmp_path):
    path = tmp_path / "game.lud"
    path.write_text((GAMES / "tower.lud").read_text())
    kept = pickle.dumps(pocketlud.load(path))
    path.write_text((GAMES / "lock.lud").read_text())
    with pytest.raises(pocketlud.GameError, match="other rules"):
        pickle.loads(kept)
