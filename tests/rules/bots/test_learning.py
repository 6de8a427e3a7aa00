"""The script that learns the evaluation."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rules.bots.master import evaluation, win_chances
from rules.bots.master.network import WEIGHTS_FILE, Network
from training.master.fitting import Model, examples_of
from training.master.self_play import self_play


def learnt(file, seed, hash_seed):
    command = [sys.executable, "-m", "training.master", "--games=1", "--jobs=1", f"--seed={seed}", f"--to={file}"]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[3], env={**os.environ, "PYTHONHASHSEED": hash_seed})
    return json.loads(file.read_text("utf-8"))


def test_a_seed_repeats_its_weights(tmp_path):
    file = tmp_path / "weights.json"
    first = learnt(file, 2, "1")
    assert first == learnt(file, 2, "2") != learnt(file, 4, "1")
    assert list(first) == list(json.loads(WEIGHTS_FILE.read_text("utf-8"))), "the shipped weights are out of date"


def test_the_rules_work_out_the_chances_that_training_fitted(monkeypatch):
    game = self_play(2)
    examples = examples_of(game)
    model = Model(len(examples.names), np.random.default_rng(0))
    weights = {**dict(zip(examples.names, model.first.tolist(), strict=True)), "output": model.output.tolist()}
    monkeypatch.setattr(evaluation, "learnt_network", lambda: Network(weights))
    for state, chances in list(zip(game.positions, model.forward(examples.features)[1], strict=True))[::15]:
        assert list(win_chances(state).values()) == pytest.approx(chances.tolist(), abs=0.005)
