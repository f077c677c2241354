"""Trains a player by self-play: a small network, policy gradients, and nothing but NumPy."""

import argparse

import numpy as np
from numpy.typing import NDArray

import pocketlud

Floats = NDArray[np.float32]
HIDDEN, GAMES, PLIES = 128, 128, 32
RATE, DISCOUNT, CURIOSITY = 0.005, 0.8, 0.02


class Policy:
    """One hidden layer, trained with RMSProp."""

    def __init__(self, game: pocketlud.Game) -> None:
        self.random = np.random.default_rng(0)
        planes, rows, columns = game.observation_shape
        shapes = (planes * (rows * columns + 1), HIDDEN), (HIDDEN, game.num_actions)
        self.weights = [self.random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.zeros_like(weights) for weights in self.weights]

    def choose(self, batch: pocketlud.Batch) -> tuple[NDArray[np.int64], list[Floats]]:
        """An action for each game, and what `learn` needs to know of the choice."""
        planes = batch.observations().reshape(len(batch), len(batch.game.planes), -1)
        # A plane that is the same all over would drown the others, so its mean is one input.
        means = planes.mean(axis=2, keepdims=True)
        seen = np.concatenate([planes - means, means], axis=2).reshape(len(batch), -1)
        hidden, legal = np.maximum(seen @ self.weights[0], 0), batch.legal_masks()
        logits = np.where(legal, hidden @ self.weights[1], -np.inf)
        actions = (logits + self.random.gumbel(size=logits.shape)).argmax(axis=1)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        to_choice = (np.arange(legal.shape[1]) == actions[:, None]) - odds
        to_any = legal / legal.sum(axis=1, keepdims=True, dtype=np.float32) - odds
        return actions, [seen, hidden, to_choice, to_any]

    def learn(self, seen: Floats, hidden: Floats, slope: Floats) -> None:
        gradients = seen.T @ (slope @ self.weights[1].T * (hidden > 0)), hidden.T @ slope
        for weights, squares, gradient in zip(self.weights, self.squares, gradients, strict=True):
            squares += 0.1 * (gradient**2 - squares)
            weights += RATE * gradient / (np.sqrt(squares) + 1e-6)


def train(policy: Policy, batch: pocketlud.Batch) -> None:
    """Plays some plies of each game, and makes the winners' choices more likely."""
    steps = []
    for _ in range(PLIES):
        players, (actions, choice) = batch.players(), policy.choose(batch)
        steps.append((players, choice, *batch.step(actions)))
    returns = np.zeros((len(batch), batch.game.num_players), np.float32)
    lessons = []
    for players, (seen, hidden, to_choice, to_any), rewards, ended, stopped in reversed(steps):
        returns = np.where((ended | stopped)[:, None], rewards, DISCOUNT * returns)
        own = returns[np.arange(len(batch)), players, None]
        lessons.append((seen, hidden, own * to_choice + CURIOSITY * to_any))
    policy.learn(*map(np.concatenate, zip(*lessons, strict=True)))


def score(policy: Policy, game: pocketlud.Game, games: int = 1000) -> float:
    """Its mean utility against random players, from each seat in turn."""
    batch, seats = pocketlud.Batch(game, games, seed=1), np.arange(games) % game.num_players
    utilities = np.full(games, np.nan)
    while np.isnan(utilities).any():
        own, _ = policy.choose(batch)
        actions = np.where(batch.players() == seats, own, batch.random_actions())
        rewards, terminated, truncated = batch.step(actions)
        first_ends = (terminated | truncated) & np.isnan(utilities)
        utilities[first_ends] = rewards[first_ends, seats[first_ends]]
    return float(utilities.mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="connect-four")
    parser.add_argument("--rounds", type=int, default=300)
    args = parser.parse_args()
    game = pocketlud.load(args.game)
    policy, batch = Policy(game), pocketlud.Batch(game, GAMES)
    for done in range(args.rounds + 1):
        if done % 100 == 0 or done == args.rounds:
            print(
                f"{done * GAMES * PLIES:9,} plies: {score(policy, game):+.2f} against random play"
            )
        train(policy, batch)


if __name__ == "__main__":
    main()
