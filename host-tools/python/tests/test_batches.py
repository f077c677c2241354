import runpy
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import pocketlud


@pytest.mark.parametrize("name", ["connect-four", "hex", "chess"])
def test_a_batch_plays_as_single_states_do(name):
    game = pocketlud.load(name, max_plies=30)
    batch, states = pocketlud.Batch(game, 70), [game.new_state() for _ in range(70)]
    for _ in range(35):
        assert batch.players().tolist() == [state.player for state in states]
        assert np.array_equal(batch.legal_masks(), [state.legal_mask() for state in states])
        assert np.array_equal(batch.observations(), [state.observation() for state in states])
        actions = batch.random_actions()
        rewards, terminated, truncated = batch.step(actions)
        for state, action in zip(states, actions, strict=True):
            state.step(action)
        assert rewards.tolist() == [state.returns for state in states]
        assert truncated.tolist() == [state.is_truncated for state in states]
        assert (terminated ^ truncated).tolist() == [state.is_over for state in states]
        states = [game.new_state() if state.is_over else state for state in states]


def test_random_steps_have_the_known_odds():
    batch, results = pocketlud.Batch(pocketlud.load("tic-tac-toe"), 2000), []
    for _ in range(200):
        rewards, terminated, _ = batch.step()
        results += rewards[terminated, 0].tolist()
    shares = [results.count(utility) / len(results) for utility in (1, 0, -1)]
    assert shares == pytest.approx([737 / 1260, 160 / 1260, 363 / 1260], abs=0.01)


@pytest.mark.parametrize("name", ["backgammon", "briscola", "chess"])
def test_the_seed_decides_and_the_threads_do_not(name):
    def seen(seed, threads):
        batch = pocketlud.Batch(pocketlud.load(name), 130, seed=seed, threads=threads)
        for _ in range(10):
            batch.step()
        assert batch[-1].plies == 10 and batch.legal_masks().any(axis=1).all()
        return batch.observations().tobytes()

    assert seen(1, 1) == seen(1, 3) != seen(2, 1)


def test_one_illegal_action_stops_all():
    batch = pocketlud.Batch(pocketlud.load("tic-tac-toe"), 2)
    batch.step(np.array([4, 0], np.int32))
    with pytest.raises(ValueError, match="action 0 is not legal in game 1"):
        batch.step([0, 0])
    with pytest.raises(ValueError, match="1 actions for 2 games"):
        batch.step([1])
    assert [state.plies for state in batch] == [1, 1]


def test_other_threads_run_during_a_step():
    batch = pocketlud.Batch(pocketlud.load("tic-tac-toe"), 1000, threads=1)
    may_run, interval = threading.Event(), sys.getswitchinterval()
    # The interpreter itself will now not switch threads.
    sys.setswitchinterval(1000)
    other = threading.Thread(target=may_run.wait)
    other.start()
    may_run.set()
    has_run = any(batch.step() and not other.is_alive() for _ in range(10_000))
    sys.setswitchinterval(interval)
    assert has_run


def test_the_example_learns():
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "train.py"))
    game = pocketlud.load("tic-tac-toe")
    policy, batch = example["Policy"](game), pocketlud.Batch(game, 64)
    assert abs(example["score"](policy, game)) < 0.15
    for _ in range(50):
        example["train"](policy, batch)
    assert example["score"](policy, game) > 0.4
