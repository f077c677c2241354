"""Any game as a PettingZoo environment, in which agents take turns."""

import os
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

import pocketlud

__all__ = ["Env", "env"]

# Scores are the largest numbers in an observation, and have 32 bits.
_LARGEST = 2.0**31


def env(game: pocketlud.Game | str | os.PathLike[str], render_mode: str | None = None) -> AECEnv:
    """An `Env` that checks the order of its calls. `game` is loaded, unless it has been."""
    loaded = game if isinstance(game, pocketlud.Game) else pocketlud.load(game)
    return OrderEnforcingWrapper(Env(loaded, render_mode))


class Env(AECEnv):
    """The agents are `player_0`, `player_1` and so on. The environment plays chance itself."""

    game_state: pocketlud.State
    """The game in play, for a `pocketlud.Agent` to choose in."""

    def __init__(self, game: pocketlud.Game, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
        self.game, self.render_mode = game, render_mode
        self.metadata = {
            "name": f"pocketlud_{game.name}",
            "render_modes": ["rgb_array"],
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{player}" for player in range(game.num_players)]
        self.action_spaces = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, game.observation_shape, np.float32),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.game_state = self.game.new_state()
        self._go_on()

    def step(self, action: int | None) -> None:
        if self.game_state.is_over:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError(f"{self.agent_selection} is to move, and needs an action")
        else:
            self.game_state.step(action)
            self._go_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        state, player = self.game_state, self.possible_agents.index(agent)
        # The mover's legal actions would tell the others about its secrets.
        mask = state.legal_mask() & (state.player == player)
        return {"observation": state.observation(player), "action_mask": mask.view(np.int8)}

    def render(self) -> NDArray[np.uint8] | None:
        return self.game_state.picture() if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _go_on(self) -> None:
        state = self.game_state
        while state.is_chance:
            state.step(int(self._random.integers(len(state.legal_actions()))))
        if state.player is not None:
            self.agent_selection = self.possible_agents[state.player]
        self.rewards = dict(zip(self.agents, state.returns, strict=True))
        # Only the end of a game has rewards, so there are no earlier ones to add.
        self._cumulative_rewards = dict(self.rewards)
        self.truncations = dict.fromkeys(self.agents, state.is_truncated)
        self.terminations = dict.fromkeys(self.agents, state.is_over and not state.is_truncated)
