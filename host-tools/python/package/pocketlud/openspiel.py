"""Importing this registers the games with OpenSpiel.

A bundled game is `pocketlud_connect_four` and the like, and any game is `pocketlud(game=...)`.
"""

import hashlib
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

import pocketlud

__all__: list[str] = []

_Type = pyspiel.GameType
_PARAMETERS = {"options": "", "ruleset": "", "ludii": "", "max_plies": 0}


def _game_type(name: str, defaults: dict[str, Any], game: pocketlud.Game | None) -> Any:
    """Until a game is compiled, it has the most general type."""
    has_chance = game is None or game.max_outcomes > 0
    has_secrets = game is None or game.has_secrets
    modes, kinds = _Type.ChanceMode, _Type.Information
    return _Type(
        short_name=name,
        long_name=f"pocketlud: {game.name if game else defaults['game']}",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if has_chance else modes.DETERMINISTIC,
        information=kinds.IMPERFECT_INFORMATION if has_secrets else kinds.PERFECT_INFORMATION,
        utility=_Type.Utility.ZERO_SUM if game and game.is_zero_sum else _Type.Utility.GENERAL_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=game.num_players if game else 16,
        min_num_players=game.num_players if game else 1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults,
    )


class _Game(pyspiel.Game):
    short_name: str
    defaults: dict[str, Any]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = self.defaults | (params or {})
        self.rules = rules = pocketlud.load(
            given["game"],
            options=[option for option in given["options"].split(";") if option],
            ruleset=given["ruleset"] or None,
            ludii=given["ludii"] or None,
            max_plies=given["max_plies"] or None,
        )
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.num_actions,
            max_chance_outcomes=rules.max_outcomes,
            num_players=rules.num_players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if rules.is_zero_sum else None,
            max_game_length=rules.max_plies,
        )
        super().__init__(_game_type(self.short_name, self.defaults, rules), info, params or {})

    def new_initial_state(self) -> "_State":
        return _State(self)

    def make_py_observer(self, kind: Any = None, params: dict[str, Any] | None = None) -> Any:
        if params:
            raise ValueError(f"observers take no parameters, and were given {params}")
        if kind is None:
            return _Planes(self.rules)
        if not self.rules.has_secrets:
            is_board = kind.public_info and not kind.perfect_recall
            return _Planes(self.rules) if is_board else IIGObserverForPublicInfoGame(kind, params)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("a game with secrets is observed only as one player sees it")
        return _Recall() if kind.perfect_recall else _Planes(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self.short_name, self.get_parameters())


def _load(name: str, params: dict[str, Any]) -> Any:
    """Unpickling this imports the module, so a new process has the games registered."""
    return pyspiel.load_game(name, params)


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.game_state = game.rules.new_state()
        # In a game with secrets, a digest of all that each player has seen and done.
        self.memories = (b"",) * game.rules.num_players if game.rules.has_secrets else ()
        self._remember(None, 0)

    def current_player(self) -> Any:
        if self.game_state.is_over:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.game_state.is_chance else self.game_state.player

    def is_terminal(self) -> bool:
        return self.game_state.is_over

    def returns(self) -> list[float]:
        return self.game_state.returns

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.game_state.legal_actions()
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        return self.game_state.legal_actions()

    def _apply_action(self, action: int) -> None:
        mover = self.game_state.player
        self.game_state.step(action)
        self._remember(mover, action)

    def _action_to_string(self, player: int, action: int) -> str:
        try:
            return self.game_state.action_name(action)
        except ValueError:
            # OpenSpiel also asks about the actions of other states.
            return f"action {action}"

    def __str__(self) -> str:
        return _describe(self.game_state, None)

    def _remember(self, mover: int | None, action: int) -> None:
        state = self.game_state

        def extended(player: int, memory: bytes) -> bytes:
            done = action if player == mover else None
            offered = state.legal_actions() if player == state.player else None
            news = repr((done, offered, _describe(state, player))).encode()
            planes = state.observation(player).tobytes()
            return hashlib.blake2b(memory + news + planes, digest_size=16).digest()

        self.memories = tuple(extended(*pair) for pair in enumerate(self.memories))


def _describe(state: pocketlud.State, player: int | None) -> str:
    head = f"to move: {state.player}; seats: {state.seats}; scores: {state.scores}"
    return f"{head}; dice: {state.dice}\n{state.facts() or state.pieces(player)}"


class _Planes:
    def __init__(self, game: pocketlud.Game) -> None:
        planes = np.zeros(game.observation_shape, np.float32)
        self.tensor, self.dict = planes.reshape(-1), {"observation": planes}

    def set_from(self, state: _State, player: int) -> None:
        self.dict["observation"][:] = state.game_state.observation(player)

    def string_from(self, state: _State, player: int) -> str:
        return _describe(state.game_state, player)


class _Recall:
    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: _State, player: int) -> None:
        """It has only a string."""

    def string_from(self, state: _State, player: int) -> str:
        return f"player {player} recalls {state.memories[player].hex()}"


def _register(name: str, game: str) -> None:
    defaults = {"game": game, **_PARAMETERS}
    # OpenSpiel lets go of its factories after Python has ended, which only a class survives.
    factory = type(name, (_Game,), {"short_name": name, "defaults": defaults})
    pyspiel.register_game(_game_type(name, defaults, None), factory)


_register("pocketlud", "tic-tac-toe")
for _name in pocketlud.games():
    _register("pocketlud_" + _name.replace("-", "_"), _name)
