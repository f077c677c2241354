import os
import pickle

import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import cfr, exploitability
from pettingzoo.test import api_test, seed_test
from playing import GAMES

import pocketlud
import pocketlud.openspiel
from pocketlud.pettingzoo import env

# Whole games take minutes. With 0, each has its usual limit.
PLIES = int(os.environ.get("POCKETLUD_TEST_PLIES", "40"))
EVERY = [*pocketlud.games(), *sorted(map(str, GAMES.iterdir()))]


@pytest.mark.filterwarnings("ignore:Observation space for each", "ignore:Action mask numpy array")
@pytest.mark.parametrize("name", EVERY, ids=os.path.basename)
def test_pettingzoos_api_test_passes(name):
    api_test(env(pocketlud.load(name, max_plies=PLIES or None)), num_cycles=100_000)


@pytest.mark.parametrize("name", EVERY, ids=os.path.basename)
def test_openspiels_random_simulation_passes(name):
    game = pyspiel.load_game("pocketlud", {"game": name, "max_plies": PLIES})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_seed_repeats_an_environments_dice():
    seed_test(lambda: env("backgammon"), num_cycles=20)


def test_an_environment_rewards_the_winner_and_draws_the_board():
    game, rewards = env("tic-tac-toe", render_mode="rgb_array"), {}
    game.reset()
    assert not game.observe("player_1")["action_mask"].any()
    for agent, action in zip(game.agent_iter(), [0, 3, 1, 4, 2, None, None], strict=True):
        rewards[agent] = game.last()[1]
        game.step(action)
    assert rewards == {"player_0": 1, "player_1": -1} and game.render().shape == (200, 240, 3)


def test_openspiel_solves_a_game_with_secrets():
    game = pyspiel.load_game("pocketlud", {"game": str(GAMES / "pennies.lud")})
    solver = cfr.CFRSolver(game)
    solver.evaluate_and_update_policy()
    # A player that saw the other's choice would have a third state of knowledge, and always win.
    assert len(solver.average_policy().state_lookup) == 2
    assert exploitability.exploitability(game, solver.average_policy()) == pytest.approx(0)


def test_openspiels_training_environment_takes_a_game_by_name():
    game = pyspiel.load_game("pocketlud_connect_four(options=Board Size/6x5)")
    training = rl_environment.Environment(pickle.loads(pickle.dumps(game)))
    step = training.reset()
    assert step.observations["legal_actions"][0] == list(range(6))
    while not step.last():
        step = training.step(step.observations["legal_actions"][step.current_player()][:1])
    assert sorted(step.rewards) == [-1, 1]
