"""The `lessons` subcommand."""

from pathlib import Path

import meldpath
from meldpath.cli.arguments import Options, argument, command, switch
from meldpath.cli.streams import say
from meldpath.core.errors import InputError, counted

_ASSIGNMENT = "for teachers: write the nbgrader assignment, with its solutions, and not the lessons"


@command(
    "course",
    argument("folder", type=Path, metavar="DIR", help="no file in it is overwritten"),
    switch("--assignment", _ASSIGNMENT),
)
def lessons(options: Options) -> None:
    """Write the course's notebooks into a folder."""
    folder: Path = options.folder
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; the lessons need a folder")
    course, noun, advice = installed_lessons(), "lesson", "Open that folder in Jupyter."
    if options.assignment:
        course, noun = [course[0].parent / "assignment" / "exams.ipynb"], "assignment"
        advice = f"In {folder}, run: nbgrader generate_assignment exams"
        folder = folder / "source" / "exams"  # Where nbgrader looks for it.
    folder.mkdir(parents=True, exist_ok=True)

    written = 0
    for lesson in course:
        copy, content = folder / lesson.name, lesson.read_bytes()
        if _write_new(copy, content):
            written += 1
        elif not copy.is_file() or copy.read_bytes() != content:
            say(f"Kept your {copy}. For a fresh one, rename yours and run this again.")
    say(f"Wrote {counted(written, noun)} in {folder}. {advice}")


def installed_lessons() -> list[Path]:
    """An editable install has two folders. If git made no symlinks, only the second has them."""
    for package in meldpath.__path__:
        if found := sorted(Path(package, "lessons").glob("*.ipynb")):
            return found
    raise InputError("this installation has no lessons; install meldpath again from its source")


def _write_new(path: Path, content: bytes) -> bool:
    """Says whether the name was free."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()  # Or the next run would take half a lesson for the student's work.
        raise
    return True
