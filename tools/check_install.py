"""Installs the committed tree in each way that a user might, outside the checkout, and runs it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent.resolve()
HAND = "1\n1m 1m 1m 2m 3m 4m 5m 6m 7m 8m 9m 9m 9m\n"
ANSWER = "9 1m 2m 3m 4m 5m 6m 7m 8m 9m\n"


def check(title: str, source: str, folder: Path, native: bool, **environment: str) -> None:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    # Leaving out the dependencies also shows that `judge` loads none of them.
    install = [str(folder / "bin/pip"), "install", "--quiet", "--no-deps", "--no-cache-dir", source]
    subprocess.run(install, check=True, cwd=folder, env=os.environ | environment)

    def judge(*flags: str) -> "subprocess.CompletedProcess[str]":
        command = [str(folder / "bin/meldpath"), "judge", "hdu4431", *flags]
        return subprocess.run(command, input=HAND, text=True, capture_output=True, cwd=folder)

    auto, named = judge(), judge("--backend", "native")
    (packages,) = folder.glob("lib/*/site-packages")
    holds = {
        "it answers": auto.stdout == ANSWER,
        "it warns just when native is missing": ("dfs" in auto.stderr) != native,
        "the native backend runs, or says why not": named.returncode == (0 if native else 2),
        "nothing is at the top level": not {"models", "solvers"} & set(os.listdir(packages)),
        "the models are inside": (packages / "meldpath/models/hand/counts.py").is_file(),
        "the widgets have their script": (packages / "meldpath/classroom/panel.js").is_file(),
    }
    if failed := [words for words, held in holds.items() if not held]:
        raise SystemExit(f"{title}: not so that {'; '.join(failed)}\n{auto.stderr}{named.stderr}")
    print(f"{title}: good", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, url = Path(name), f"git+{ROOT.as_uri()}"
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", name, url]
        subprocess.run(build, check=True)
        check("from a wheel", str(next(folder.glob("*.whl"))), folder / "a", native=True)
        check("from git", url, folder / "b", native=True)
        check("with no compiler", url, folder / "c", native=False, CC="false", CXX="false")


if __name__ == "__main__":
    main()
