"""From the words after `--` to a program that runs. A single source file is built first."""

import math
import os
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from meldpath.core.errors import InputError
from meldpath.core.notation.decoding import to_text
from meldpath.crosscheck.running.old_code import WARNINGS, Build
from meldpath.crosscheck.running.runner import Run, Runner

_BUILD_SECONDS = 60
_KEPT_OF_MESSAGES = 2**20
_SHOWN_OF_MESSAGES = 4000
_CPP_SUFFIXES = ".cpp", ".cc", ".cxx", ".c++"
_JAVASCRIPT_SUFFIXES = ".js", ".mjs", ".cjs"
_CLASS_PATH_FLAGS = "-cp", "-classpath", "--class-path"
_C_FLAGS_WITH_VALUES = "-I", "-D", "-U", "-L", "-l", "-x", "-include", "-isystem"
_FLAGS_WITH_VALUES = *_C_FLAGS_WITH_VALUES, *_CLASS_PATH_FLAGS, "--release"
# The older compilers let a function run off its end. Each newer one needs one of these to do so.
_NO_TRAP_FLAGS = "-fno-unreachable-traps", "-fno-strict-return"


@dataclass(frozen=True)
class Program:
    runner: Runner
    command: list[str]
    allowances: list[str] = field(default_factory=list)
    """What had to be done to build it as an old judge would have."""

    def run(self, text: str, seconds: float, wall_seconds: float = math.inf) -> Run:
        return self.runner.run(self.command, text, seconds, wall_seconds=wall_seconds)


def build(runner: Runner, words: Sequence[str]) -> Program:
    name, *rest = words
    suffix = Path(name).suffix.lower()
    if suffix not in (".py", ".java", ".c", *_JAVASCRIPT_SUFFIXES, *_CPP_SUFFIXES):
        return Program(runner, list(words))
    if not os.path.isfile(name):
        raise InputError(f"{name}: there is no such file")
    if suffix == ".py":
        return Program(runner, [sys.executable, os.path.abspath(name), *rest])
    if suffix in _JAVASCRIPT_SUFFIXES:
        # In kilobytes. Only on Linux does the supervisor give a process that much stack.
        deep_stack = ["--stack-size=65536"] if sys.platform == "linux" else []
        node = _tool(name, "node", "nodejs")
        return Program(runner, [node, *deep_stack, os.path.abspath(name), *rest])
    return _java(runner, name, rest) if suffix == ".java" else _c_or_cpp(runner, name, rest)


def _java(runner: Runner, name: str, rest: list[str]) -> Program:
    flags, arguments = _flags_and_arguments(rest)
    source = to_text(Path(name).read_bytes())
    # A judge wants the class to be Main, and javac wants the file to be named after the class.
    public = re.search(r"^\s*public\s+(?:final\s+)?class\s+(\w+)", source, re.MULTILINE)
    copy = runner.folder / f"{public[1] if public else 'Main'}.java"
    copy.write_bytes(source.encode())
    classes = runner.folder / "classes"
    javac = [_tool(name, "javac"), "-encoding", "UTF-8", "-d", str(classes), *flags, str(copy)]
    compiled = _compile(runner, javac)
    if compiled.failed:
        raise _build_error(name, compiled, compiled.errors.replace(str(copy), name))

    libraries = [path for flag, path in pairwise(flags) if flag in _CLASS_PATH_FLAGS]
    class_path = os.pathsep.join([str(classes), *libraries])
    files = sorted(classes.rglob("*.class"), key=lambda file: file.stem != copy.stem)
    for file in files:
        if b"\x00\x04main" in file.read_bytes():  # The name, as a class file holds it.
            main = ".".join(file.relative_to(classes).with_suffix("").parts)
            # A heap within our cap on memory, which garbage alone could otherwise pass.
            limits = ["-Xss256m", "-Xmx1g", "-XX:+UseSerialGC", "-DONLINE_JUDGE=true"]
            limits.append("-XX:-UsePerfData")  # Or each run that is stopped leaves a file behind.
            java = [_tool(name, "java"), *limits, "-cp", class_path, main]
            return Program(runner, [*java, *arguments])
    raise InputError(f"{name}: no class has a main method")


def _c_or_cpp(runner: Runner, name: str, rest: list[str]) -> Program:
    """Builds it as it is and, for as long as that reveals an old habit, again with an allowance."""
    flags, arguments = _flags_and_arguments(rest)
    is_c = name.endswith(".c")  # Compilers take .C for C++.
    compiler = _tool(name, "gcc", "clang", "cc") if is_c else _tool(name, "g++", "clang++", "c++")
    program = str(runner.folder / "program.exe")
    plan = Build(name, is_c, runner.folder)
    while True:
        command = [compiler, "-O2", "-DONLINE_JUDGE", *WARNINGS, *plan.arguments()]
        if plan.lacks_return:
            command += [flag for flag in _NO_TRAP_FLAGS if _takes(runner, compiler, flag)]
        compiled = _compile(runner, [*command, *flags, "-o", program, "-lm"])
        if compiled.stopped or not plan.allow_for(compiled):
            break
    if compiled.failed:
        raise _build_error(name, compiled, plan.complaints)
    return Program(runner, [program, *arguments], plan.allowances)


def _flags_and_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    """Flags and further source files are the compiler's, up to the first other word or a `--`."""
    flags: list[str] = []
    for at, word in enumerate(words):
        if word == "--":
            return flags, words[at + 1 :]
        is_flag = re.match("-[A-Za-z]|--std=", word) or word in _FLAGS_WITH_VALUES
        is_value = flags and flags[-1] in _FLAGS_WITH_VALUES
        is_source = word.lower().endswith((".c", ".o", ".java", *_CPP_SUFFIXES))
        if not (is_flag or is_value or is_source):
            return flags, words[at:]
        flags.append(word)
    return flags, []


def _tool(name: str, *tools: str) -> str:
    for tool in tools:
        if shutil.which(tool):
            return tool
    raise InputError(
        f"{name} needs {tools[0]}; install it, or give a command that runs your program"
    )


def _compile(runner: Runner, command: list[str]) -> Run:
    in_english = {"LC_ALL": "C"}  # The messages are read for their causes.
    return runner.run(command, "", _BUILD_SECONDS, in_english, _KEPT_OF_MESSAGES)


def _takes(runner: Runner, compiler: str, flag: str) -> bool:
    return not _compile(runner, [compiler, flag, "-E", "-x", "c", "-"]).failed


def _build_error(name: str, compiled: Run, messages: str) -> InputError:
    if compiled.stopped:
        return InputError(f"{name}: the compiler passed its limit on {compiled.stopped}")
    return InputError(f"{name} does not compile:\n{messages[:_SHOWN_OF_MESSAGES].rstrip()}")
