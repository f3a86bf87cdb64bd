import argparse
import tempfile
from pathlib import Path

from benchmarks import (
    boards,
    clearing,
    counting,
    explanations,
    formulations,
    hand_rules,
    hands,
    judge,
    reading,
    scoring,
    scoring_models,
    tracing,
)

GROUPS = {
    "judge": judge.speed,
    "scaling": judge.scaling,
    "hands": hands.calls,
    "hand-rules": hand_rules.rules,
    "scoring": scoring.speed,
    "reasons": hands.reasons,
    "counting": counting.counts_and_odds,
    "reading": reading.growth,
    "boards": boards.calls,
    "difficulty": boards.random_play,
    "clearing": clearing.search,
    "gravity": clearing.gravity,
    "large-boards": clearing.large,
    "clearing-model": clearing.model,
    "hand-models": formulations.hands,
    "link-models": formulations.links,
    "trace": tracing.real_models,
    "why": explanations.why_and_mus,
    "scoring-models": scoring_models.models,
    "plans": formulations.plans,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
parser.add_argument(
    "--baselines",
    type=Path,
    help="a folder with blog_4431.cpp, linescan_1175.cpp, "
    "pairing_clear.cpp and solo_chances.py; "
    "without it, the plain Python searches stand in, on smaller inputs",
)
options = parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    for name in options.only:
        GROUPS[name](options.baselines, Path(folder))
