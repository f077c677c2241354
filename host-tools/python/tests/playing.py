from pathlib import Path

import pocketlud

GAMES = Path(__file__).parent / "games"


def start(game, **variant):
    return pocketlud.load(GAMES / game if "." in game else game, **variant).new_state()


def named(state):
    return {state.action_name(action): action for action in state.legal_actions()}


def play(state, *names):
    for name in names:
        state.step(named(state)[name])
    return state


def child(state, action):
    state = state.clone()
    state.step(action)
    return state


def plane(state, name, player=None):
    return state.observation(player)[state.game.planes.index(name)]
