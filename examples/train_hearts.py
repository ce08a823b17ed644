"""Train a Hearts bot by masked PPO, enter it in a tournament, and sit it at the table.

    pip install ".[gymnasium]" sb3-contrib
    python examples/train_hearts.py --minutes 5

It leaves `entrants/ppo.py` and its weights, which need only NumPy.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv, VecNormalize

from kibitz.interop.gymnasium import vector_env

MATCHES = 256
RULES = {"deals": 1, "first_pass": "random"}
BOT = '''"""A Hearts bot that examples/train_hearts.py trained."""

from pathlib import Path

import numpy as np

from kibitz.interop import PolicyBot

WEIGHTS = list(np.load(Path(__file__).with_suffix(".npz")).values())


def logits(observation):
    units = observation * WEIGHTS[0]
    for layer in range(1, len(WEIGHTS) - 2, 2):
        units = np.maximum(WEIGHTS[layer] @ units + WEIGHTS[layer + 1], 0)
    return WEIGHTS[-2] @ units + WEIGHTS[-1]


class Trained(PolicyBot):
    def __init__(self):
        super().__init__("hearts", logits, greedy=True)
'''


class ForBaselines(VecEnv):
    """Stable-Baselines3 has a vector interface of its own. This also scales the points taken, and hides the match."""

    def __init__(self, matches):
        self.matches, self.scale = matches, np.ones(matches.single_observation_space.shape, np.float32)
        parts = matches.parts(self.scale)
        parts["taken"][:], parts["scores"][:], parts["deals_left"][...] = 1 / 13, 0, 0
        super().__init__(matches.num_envs, matches.single_observation_space, matches.single_action_space)

    def reset(self):
        return self.matches.reset()[0] * self.scale

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, ended, _, _ = self.matches.step(self.actions)
        return observations * self.scale, rewards, ended, [{} for _ in ended]

    def env_method(self, name, *_, **__):
        return getattr(self.matches, name)()

    def get_attr(self, name, indices=None):
        return [getattr(self.matches, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.matches, name, value)

    def env_is_wrapped(self, *_, **__):
        return [False] * self.num_envs

    def close(self):
        self.matches.close()


class Until(BaseCallback):
    def __init__(self, minutes):
        super().__init__()
        self.deadline = time.monotonic() + 60 * minutes

    def _on_step(self):
        return time.monotonic() < self.deadline


def train(minutes, weights_file):
    env = ForBaselines(vector_env("hearts", MATCHES, against="textbook", seed=1, **RULES))
    network = {"net_arch": [256, 128], "activation_fn": torch.nn.ReLU}
    settings = {"n_steps": 64, "batch_size": 2048, "n_epochs": 2, "gamma": 1.0, "learning_rate": 1e-3, "ent_coef": 0.01}
    model = MaskablePPO("MlpPolicy", VecNormalize(env, norm_obs=False), policy_kwargs=network, **settings)
    model.learn(10**9, Until(minutes))
    layers = [*model.policy.mlp_extractor.policy_net.parameters(), *model.policy.action_net.parameters()]
    np.savez(weights_file, env.scale, *(layer.detach().cpu().numpy() for layer in layers))
    print(f"Trained for {model.num_timesteps:,} steps.", flush=True)


def kibitz(*words):
    print("\n$ kibitz", *words, flush=True)
    subprocess.run([sys.executable, "-m", "kibitz", *map(str, words)], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--games", type=int, default=200, help="in each pairing of the tournament")
    parser.add_argument("--folder", type=Path, default=Path("entrants"))
    parser.add_argument("--no-table", action="store_true")
    given = parser.parse_args()

    given.folder.mkdir(parents=True, exist_ok=True)
    bot, rules = given.folder / "ppo.py", [f"--set={option}={value}" for option, value in RULES.items()]
    train(given.minutes, bot.with_suffix(".npz"))
    bot.write_text(BOT)
    kibitz("match", "hearts", bot, "random", "--games", 10 * given.games, *rules)
    kibitz("tournament", "hearts", given.folder, "--with=random", "--with=textbook", "--games", given.games, *rules)
    if not given.no_table:
        kibitz("serve", "--bot", f"ppo={bot}")  # under Hearts, choose Options, and then the Ppo bot
