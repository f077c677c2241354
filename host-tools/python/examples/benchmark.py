"""Random steps a second from Python, beside OpenSpiel's C++ games. Needs `pip install open-spiel`.

The ways of stepping take turns, and each keeps its best round, so that a busy machine treats all
alike. Time is the process's CPU time, but for the rows on all cores, which have the wall clock's.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import pyspiel
from open_spiel.python.rl_environment import Environment
from open_spiel.python.vector_env import SyncVectorEnv

import pocketlud

GAMES = {"connect-four": "connect_four", "breakthrough": "breakthrough", "chess": "chess"}
BATCH = 1024

# Does some steps, and says how many.
Work = Callable[[], int]


def their_game(game: Any) -> int:
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def their_observed_game(game: Any) -> int:
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        state.observation_tensor()
        state.legal_actions_mask()
        state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def their_batch(game: Any) -> Work:
    """OpenSpiel's own way to step many games, which gives every player's observation."""
    batch = SyncVectorEnv([Environment(game) for _ in range(64)])
    latest = batch.reset()

    def step() -> int:
        views = [one.observations for one in latest]
        actions = [random.choice(view["legal_actions"][view["current_player"]]) for view in views]
        choices = [SimpleNamespace(action=action) for action in actions]
        latest[:] = batch.step(choices, reset_if_done=True)[0]
        return len(latest)

    return step


def our_game(game: pocketlud.Game) -> int:
    state, steps = game.new_state(), 0
    while not state.is_over:
        state.step(random.choice(state.legal_actions()))
        steps += 1
    return steps


def random_step(batch: pocketlud.Batch) -> int:
    batch.step()
    return len(batch)


def given_step(batch: pocketlud.Batch) -> int:
    batch.step(batch.random_actions())
    return len(batch)


def observed_step(batch: pocketlud.Batch) -> int:
    batch.observations()
    batch.legal_masks()
    return given_step(batch)


def rate(work: Work, seconds: float, clock: Callable[[], float]) -> float:
    start, steps = clock(), 0
    while (spent := clock() - start) < seconds:
        # Reading the CPU time costs as much as a step.
        goal = steps + 2000
        while steps < goal:
            steps += work()
    return steps / spent


def compare(name: str, rounds: int, seconds: float) -> None:
    game, theirs = pocketlud.load(name), pyspiel.load_game(GAMES[name])

    def batched(step: Callable[[pocketlud.Batch], int], threads: int | None = 1) -> Work:
        batch = pocketlud.Batch(game, BATCH, threads=threads)
        # Games that have just begun are not typical.
        for _ in range(300):
            batch.step()
        return partial(step, batch)

    plain, observed = partial(their_game, theirs), partial(their_observed_game, theirs)
    cpu, wall = time.process_time, time.perf_counter
    rows: dict[str, tuple[Work, Work, Callable[[], float]]] = {
        "single steps": (partial(our_game, game), plain, cpu),
        "batch, random actions": (batched(random_step), plain, cpu),
        "batch, given actions": (batched(given_step), plain, cpu),
        "batch, with observations and masks": (batched(observed_step), observed, cpu),
        "the same, beside SyncVectorEnv": (batched(observed_step), their_batch(theirs), cpu),
        "batch, random actions, all cores": (batched(random_step, None), plain, wall),
        "batch, given actions, all cores": (batched(given_step, None), plain, wall),
    }
    for row, (ours, other, clock) in rows.items():
        rates = [(rate(ours, seconds, clock), rate(other, seconds, clock)) for _ in range(rounds)]
        us, them = map(max, zip(*rates, strict=True))
        print(f"{name:14}{row:36}{us:12,.0f}{them:12,.0f}{us / them:8.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each side of a round")
    args = parser.parse_args()
    print(f"{'game':50}{'pocketlud':>12}{'OpenSpiel':>12}{'ratio':>8}")
    for name in GAMES:
        compare(name, args.rounds, args.seconds)


if __name__ == "__main__":
    main()
