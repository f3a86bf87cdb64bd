"""Runs the lessons again and stores their outputs, and redraws the README's pictures."""

import base64
import re
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from meldpath import lianliankan, mahjong, models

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
        for output in cell.get("outputs", ()):
            make_readable(output.get("data", {}))
    return notebook


def make_readable(data: dict[str, Any]) -> None:
    """For a notebook that is opened and not run. A widget needs its kernel, so only its picture
    stays; and Jupyter hides the SVG of a notebook that it does not trust, unless it is an <img>.
    """

    def image(svg: re.Match[str]) -> str:
        source = base64.b64encode(svg[0].encode()).decode()
        return f'<img src="data:image/svg+xml;base64,{source}" alt="{svg[1]}">'

    data.pop("application/vnd.jupyter.widget-view+json", None)
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        data["text/html"] = re.sub(r'<svg [^>]*aria-label="([^"]*)".*?</svg>', image, markup)


def pictures() -> dict[str, Any]:
    board = lianliankan.Board.parse("A...B.\nC#....\n.B.C#.\n.....A")
    return {
        "hand": mahjong.decompositions("234m456p789s111z77z")[0],
        "path": lianliankan.find_path(board, (0, 0), (3, 5)),
        "states": models.LinkGraph(TRAP, (0, 0), (4, 2)),
    }


def main() -> None:
    for name, value in pictures().items():
        (ROOT / "docs/pictures" / f"{name}.svg").write_text(value._repr_svg_() + "\n", "utf-8")
    for lesson in sorted(ROOT.glob("notebooks/*.ipynb")):
        nbformat.write(executed(lesson, lesson.parent), lesson)  # type: ignore[no-untyped-call]
        print(lesson.name)


if __name__ == "__main__":
    main()
