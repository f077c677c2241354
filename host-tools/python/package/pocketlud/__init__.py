"""Board games for learning and search, on pocketlud's engine.

>>> import pocketlud
>>> state = pocketlud.load("tic-tac-toe").new_state()
>>> state.step(4)
>>> state.legal_actions()
[0, 1, 2, 3, 5, 6, 7, 8]

`pocketlud.pettingzoo` and `pocketlud.openspiel` offer the same games to those libraries.
"""

from pocketlud._loading import load
from pocketlud._native import Agent, Batch, Game, GameError, State, games

__all__ = ["Agent", "Batch", "Game", "GameError", "State", "games", "load"]
