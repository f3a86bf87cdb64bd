"""Installs meldpath in each way that a user might, outside the checkout, and runs it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import handout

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
        "the widgets have their script": (packages / "meldpath/widgets/panel.js").is_file(),
    }
    if failed := [words for words, held in holds.items() if not held]:
        raise SystemExit(f"{title}: not so that {'; '.join(failed)}\n{auto.stderr}{named.stderr}")
    print(f"{title}: good", flush=True)


def check_course(title: str, given: Path, venv: Path, native: bool) -> None:
    """As a student would: a lesson installs meldpath, which then writes the whole course."""
    programs = venv / "bin"
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}

    def run(program: str, *arguments: str | Path) -> str:
        command = [programs / program, *arguments]
        done = subprocess.run(command, cwd=venv, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{title}: {program} failed\n{done.stdout}{done.stderr}")
        return done.stdout

    run("pip", "uninstall", "--yes", "meldpath")
    handed_out = sorted(given.glob("*.ipynb"))
    run("jupyter", "execute", handed_out[0])
    if ("no native" in run("meldpath", "--version")) == native:
        raise SystemExit(f"{title}: the first cell picked the wrong wheel")

    course = venv / title
    run("meldpath", "lessons", course)
    written = sorted(course.glob("*.ipynb"))
    if [lesson.name for lesson in written] != [lesson.name for lesson in handed_out]:
        raise SystemExit(f"{title}: the package does not hold every lesson")
    run("jupyter", "execute", *written)
    print(f"{title}: good", flush=True)


def check_widgets(given: Path) -> None:
    """In a browser, from the hand-out, in a JupyterLab that has nothing else."""
    command = [sys.executable, "-m", "pytest", "--quiet", "tests/classroom/test_handout.py"]
    environment = os.environ | {"MELDPATH_HANDOUT": str(given)}
    subprocess.run(command, check=True, cwd=handout.ROOT, env=environment)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, url = Path(name), f"git+{handout.ROOT.as_uri()}"
        check("from git", url, folder / "git", native=True)
        check("with no compiler", url, folder / "pure", native=False, CC="false", CXX="false")

        given, venv = folder / "handout", folder / "jupyter"
        handout.build(given)
        check_widgets(given)
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin/pip", "install", "-q", "ipykernel", "nbclient"], check=True)
        check_course("the course, native", given, venv, native=True)

        # To any other platform, the native wheel is one that does not fit.
        (native_wheel,) = given.glob("*-cp*.whl")
        native_wheel.rename(given / f"{native_wheel.name.rpartition('-')[0]}-elsewhere.whl")
        check_course("the course, pure Python", given, venv, native=False)


if __name__ == "__main__":
    main()
