from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pocketlud._loading import Request

__all__ = ["Agent", "Batch", "Game", "GameError", "State", "compile", "games"]

class GameError(Exception):
    """A game cannot be found or compiled, or its rules have failed in play."""

def games() -> list[str]:
    """The names of the bundled games."""

def compile(request: Request) -> Game: ...

@final
class Game:
    """The rules of one game. `pocketlud.load` makes it, and it never changes."""

    @property
    def name(self) -> str: ...
    @property
    def num_players(self) -> int: ...
    @property
    def num_actions(self) -> int:
        """Every player's action is a number below this."""
    @property
    def max_outcomes(self) -> int:
        """No turn of chance has more outcomes. It is 0 in a game without chance."""
    @property
    def max_plies(self) -> int:
        """A game is stopped after so many actions of its players."""
    @property
    def has_secrets(self) -> bool:
        """Whether pieces or choices are hidden from a player."""
    @property
    def is_simultaneous(self) -> bool:
        """Whether the players move at once. They then choose in turn, unseen by the others."""
    @property
    def is_zero_sum(self) -> bool:
        """Whether it is for two, and the returns added up to 0 in some random games."""
    @property
    def observation_shape(self) -> tuple[int, int, int]:
        """Planes, rows and columns."""
    @property
    def planes(self) -> list[str]:
        """The name of each plane of an observation."""
    @property
    def cells(self) -> list[tuple[int, int] | None]:
        """The row and column of each site in a plane, or None if it never holds a piece."""
    @property
    def facts(self) -> list[str]:
        """All that could be true in a GDL game. A flattened observation starts with these."""
    @property
    def _checksum(self) -> int: ...
    def new_state(self) -> State:
        """The start of a game."""

@final
class State:
    """One game in play. Players are numbered from 0, and keep their numbers after a swap."""

    @property
    def game(self) -> Game: ...
    @property
    def player(self) -> int | None:
        """Who is to move, unless chance is or the game is over."""
    @property
    def is_chance(self) -> bool:
        """Whether the legal actions are the equally likely outcomes of a roll or a draw."""
    @property
    def is_over(self) -> bool: ...
    @property
    def is_truncated(self) -> bool:
        """Whether it is over only because it has reached `max_plies`."""
    @property
    def returns(self) -> list[float]:
        """Each player's utility, from -1 to 1. All are 0 until the game is over."""
    @property
    def plies(self) -> int:
        """How many actions the players have taken."""
    @property
    def seats(self) -> list[int]:
        """The seat that each player holds now."""
    @property
    def scores(self) -> list[int]:
        """Each player's points, where the rules count any."""
    @property
    def dice(self) -> list[int]:
        """The values that were last rolled, with 0 for a die that is used up."""
    def legal_actions(self) -> list[int]:
        """In ascending order."""
    def legal_mask(self) -> NDArray[np.bool_]:
        """For each of the game's actions, whether a player may take it now."""
    def action_name(self, action: int) -> str:
        """A name such as `12-28`, which no other legal action has."""
    def step(self, action: int) -> None:
        """Takes a legal action. Any other is a `ValueError`, and changes nothing."""
    def clone(self) -> State: ...
    def observation(self, player: int | None = None) -> NDArray[np.float32]:
        """What `player` sees, by default the one who is to move."""
    def pieces(self, player: int | None = None) -> list[tuple[int, str | None, int, int]]:
        """The site, name, count and state of what `player` sees, by default of everything."""
    def facts(self) -> list[str]:
        """What is true now, in a GDL game."""
    def picture(self, player: int | None = None) -> NDArray[np.uint8]:
        """The board as `player` sees it, by default as all do: 200 by 240 pixels of RGB."""
    def __copy__(self) -> State: ...
    def __deepcopy__(self, memo: object) -> State: ...

@final
class Batch:
    """Many games that are stepped in one call, without the GIL.

    Chance is played for you, and a game that ends starts again, so each always has a player to
    move. What happens depends on `seed`, and not on `threads`.
    """

    def __new__(
        cls, game: Game, size: int, *, seed: int = 0, threads: int | None = None
    ) -> Self: ...
    @property
    def game(self) -> Game: ...
    def step(
        self, actions: Sequence[int] | NDArray[np.integer] | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Takes an action in each game, by default a random one. If any is illegal, none is taken.

        It gives the rewards by game and player, which games have ended by their rules, and which
        were stopped at `max_plies`.
        """
    def players(self) -> NDArray[np.int64]:
        """Who is to move in each game."""
    def observations(self) -> NDArray[np.float32]:
        """What each of those sees."""
    def legal_masks(self) -> NDArray[np.bool_]:
        """By game and action."""
    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game."""
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> State:
        """A copy of one game's state."""

@final
class Agent:
    """One of pocketlud's own players, such as `portfolio`, `uct` or `level-3`.

    For a move it has so much `work`, a million by default, or so many `ms`. With work, the same
    seed gives the same choices on every machine.
    """

    def __new__(
        cls,
        game: Game,
        name: str = "portfolio",
        *,
        work: int | None = None,
        ms: int | None = None,
        seed: int = 0,
    ) -> Self: ...
    def choose(self, state: State) -> tuple[int, float]:
        """Its action for the player to move, and the utility that it expects for that player."""
