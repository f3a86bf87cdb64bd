"""Runs the lessons again and stores their outputs, and redraws the README's pictures.

`python -m tools.refresh 03 scheduling` runs only the lessons whose file names hold those words.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from ortools.sat.python.cp_model import CpModel

from meldpath import classroom, lianliankan, mahjong, models
from meldpath.widgets import understudy

ROOT = Path(__file__).parent.parent
TRAP = lianliankan.Board([[1, 0, 0], [0, 0, 2], [0, 0, 0], [2, 2, 0], [0, 2, 1]])


def executed(lesson: Path, folder: Path) -> Any:
    notebook = nbformat.read(lesson, as_version=4)  # type: ignore[no-untyped-call]
    how: dict[str, Any] = {
        "record_timing": False,
        "store_widget_state": False,
        "coalesce_streams": True,
    }
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": folder}}, **how).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(without_widgets(cell.outputs))
    return notebook


def without_widgets(outputs: list[Any]) -> Iterator[Any]:
    """A widget needs its kernel, so only its still picture is stored."""
    for output in outputs:
        data = output.get("data", {})
        data.pop("application/vnd.jupyter.widget-view+json", None)
        if understudy.MARK not in data.get("text/html", ""):
            yield output


def queens(n: int) -> CpModel:
    cp = CpModel()
    q = [cp.new_int_var(1, n, f"q[{i + 1}]") for i in range(n)]
    for slope in (0, 1, -1):
        cp.add_all_different(q[i] + slope * i for i in range(n))
    return cp


def pictures() -> dict[str, Any]:
    board = lianliankan.Board.parse("A...B.\nC#....\n.B.C#.\n.....A")
    return {
        "hand": mahjong.decompositions("234m456p789s111z77z")[0],
        "path": lianliankan.find_path(board, (0, 0), (3, 5)),
        "states": models.LinkGraph(TRAP, (0, 0), (4, 2)),
        "trace": classroom.trace(queens(8)).picture(125),  # Deep in the tree, pruning a diagonal.
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="a lesson's path, or a part of its name")
    wanted = [Path(word).name for word in parser.parse_args().lessons]
    lessons = sorted(ROOT.glob("notebooks/*.ipynb"))
    for word in wanted:
        if not any(word in lesson.name for lesson in lessons):
            parser.error(f"no lesson has {word!r} in its name")

    if wanted:
        lessons = [lesson for lesson in lessons if any(word in lesson.name for word in wanted)]
    else:
        for name, value in pictures().items():
            (ROOT / "docs/pictures" / f"{name}.svg").write_text(value._repr_svg_() + "\n", "utf-8")
    for lesson in lessons:
        nbformat.write(executed(lesson, lesson.parent), lesson)  # type: ignore[no-untyped-call]
        print(lesson.name)


if __name__ == "__main__":
    main()
