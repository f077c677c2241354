"""Loading a game, and finding it again when it is unpickled."""

import functools
import os
from collections.abc import Sequence

from pocketlud import _native
from pocketlud._native import Game, GameError

Request = tuple[str, tuple[str, ...], str | None, str | None, int | None]

_compile_bundled = functools.lru_cache(maxsize=128)(_native.compile)


def load(
    game: str | os.PathLike[str],
    *,
    options: Sequence[str] = (),
    ruleset: str | None = None,
    ludii: str | os.PathLike[str] | None = None,
    max_plies: int | None = None,
) -> Game:
    """Compiles a bundled game, a `.lud`, `.sbg` or `.kif` file, or a game of your Ludii.

    `options` are like `["Board Size/6x6"]`. `ludii` is its jar, a checkout, or a folder with `lud/`
    and `def/`, by default `$POCKETLUD_LUDII`. Play is stopped after `max_plies`, by default 500 for
    each player. A game that cannot be found or compiled is a `GameError`.
    """
    if isinstance(options, str):
        raise TypeError(f"options is a list, such as [{options!r}]")
    library = os.fspath(ludii or os.environ.get("POCKETLUD_LUDII", "")) or None
    return _compile((os.fspath(game), tuple(options), ruleset, library, max_plies))


def _compile(request: Request) -> Game:
    """A file may have changed since it was last read, but a bundled game has not."""
    is_bundled = request[0] in _native.games()
    return _compile_bundled(request) if is_bundled else _native.compile(request)


@functools.lru_cache(maxsize=128)
def reload(request: Request, checksum: int) -> Game:
    game = _compile(request)
    if game._checksum != checksum:
        raise GameError(f"{request[0]}: it was pickled with other rules, or by another version")
    return game
