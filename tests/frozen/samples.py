"""Finding and reading the samples."""

import gzip
import json
from pathlib import Path

import rules
from rules.engine.views import open_view

FROZEN = Path(__file__).parent
FOLDERS = sorted(FROZEN.glob("format-*"), key=lambda folder: int(folder.name.removeprefix("format-")))
PLAYERS = 3


def read(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def as_json(state):
    return json.loads(json.dumps(rules.position(open_view(state))))
