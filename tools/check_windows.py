"""Runs the commands and the core tests on a real Windows Python, under Wine.

It needs micromamba, and Debian's wine and g++-mingw-w64-x86-64-posix. What it fetches and builds
stays in build/windows. Arguments replace the list of tests.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.handout import ROOT, build_wheel

FOLDER = ROOT / "build/windows"
PYTHON = FOLDER / "python"
PACKAGES = PYTHON / "Lib/site-packages"
VERSION = "3.12"

TESTS = ["tests/cli", "tests/core", "tests/judges", "tests/mahjong", "tests/lianliankan"]
WITHOUT = "tests/mahjong/test_peers.py"  # xiangting's DLL does not load under Wine 8.
PROGRAM = "tests/crosscheck/programs/json_lines/waits.py"
# pip decides by the system that it runs on, so it would leave out colorama and tzdata.
TEST_PACKAGES = ["pytest", "hypothesis", "pandas", "colorama", "tzdata"]

WINE = {
    "WINEPREFIX": str(FOLDER / "wine"),
    "WINEDEBUG": "-all",
    # Python's own C and C++ runtimes, since Wine's lack functions that numpy calls.
    "WINEDLLOVERRIDES": "ucrtbase,msvcp140=n,b;mscoree,mshtml=",
}


def run(*command: object, **environment: str) -> None:
    words = list(map(str, command))
    # Wine cannot hand every kind of standard stream to a program, so these are pipes.
    with subprocess.Popen(
        words,
        cwd=ROOT,
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(words)}")


def on_windows(*arguments: str) -> None:
    run("wine", PYTHON / "python.exe", *arguments, **WINE)


def pip_install(*requirements: object) -> None:
    platform = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    target = ["--target", PACKAGES, "--upgrade", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", "--quiet", *platform, *target, *requirements)


def install_python(wheel: Path) -> None:
    where = ["--prefix", PYTHON, "--platform", "win-64", "--channel", "conda-forge"]
    run("micromamba", "create", "--yes", "--quiet", *where, f"python={VERSION}")
    (PYTHON / "DLLs/_wmi.pyd").unlink()  # It aborts under Wine 8, and Python can do without it.
    run("wine", "winecfg", "/v", "win10", **WINE)
    pip_install(wheel, *TEST_PACKAGES)


def build_native() -> None:
    """Cross-compiles with mingw. The tables are plain C++, so this system can make them."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade"]
    run(*pip, "--target", FOLDER / "tools", "nanobind>=3.1,<4")
    nanobind, sources = FOLDER / "tools/nanobind", ROOT / "solvers/cpp"
    flags = ["-std=c++17", "-O2", f"-I{sources}"]
    run("g++", *flags, sources / "hand/make_tables.cpp", "-o", FOLDER / "make_tables")
    run(FOLDER / "make_tables", FOLDER / "tables.cpp")

    headers = [PYTHON / "include", nanobind / "include", nanobind / "ext/robin_map/include"]
    units = [sources / "module.cpp", *sources.glob("*/bindings.cpp"), FOLDER / "tables.cpp"]
    run(
        "x86_64-w64-mingw32-g++-posix",
        *flags,
        *("-shared", "-static", "-fno-strict-aliasing", "-DNDEBUG"),
        *(f"-I{folder}" for folder in headers),
        *units,
        nanobind / "src/nb_combined.cpp",
        PYTHON / f"python{VERSION.replace('.', '')}.dll",
        *("-o", PACKAGES / "meldpath/solvers/_native.pyd"),
    )


def main() -> None:
    for program in ("micromamba", "wine", "x86_64-w64-mingw32-g++-posix"):
        if not shutil.which(program):
            raise SystemExit(f"{program} is missing; docs/development.md says what this needs")
    FOLDER.mkdir(parents=True, exist_ok=True)
    wheel = build_wheel(FOLDER, "--config-settings", "wheel.cmake=false")
    if not (PACKAGES / "pytest").exists():
        install_python(wheel)
    pip_install("--no-deps", wheel)

    print("Without the native module:")
    on_windows("-m", "meldpath", "--version")
    on_windows("-m", "meldpath", "hand", "239m456p1189s5777z")
    on_windows("-m", "meldpath", "explain", "124m55z")

    print("With the native module, built by mingw:")
    build_native()
    on_windows("-m", "meldpath", "--version")
    on_windows("-m", "meldpath", "lessons", "build/windows/course")
    on_windows("-m", "meldpath", "check", "waits", "--standard", "--cases", "200", "--", PROGRAM)
    on_windows("-m", "meldpath", "verify")
    pytest = ["-m", "pytest", "--quiet", "-p", "no:cacheprovider", "--ignore", WITHOUT]
    on_windows(*pytest, *(sys.argv[1:] or TESTS))


if __name__ == "__main__":
    main()
