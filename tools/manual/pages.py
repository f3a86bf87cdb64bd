"""Makes Markdown for mkdocs from what the repository has."""

import json
import re
from html import escape
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

_LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")
_LANGUAGES = {".py": "python", ".hpp": "cpp", ".cpp": "cpp"}


def with_tex(text: str) -> str:
    """GitHub's marks for mathematics become TeX's."""
    text = re.sub(r"\$`(.+?)`\$", r"\\(\1\\)", text, flags=re.DOTALL)
    return re.sub(r"```math\n(.+?)\n```", r"\\[\n\1\n\\]", text, flags=re.DOTALL)


def with_links(text: str, folder: Path) -> tuple[str, list[Path]]:
    """Points each link at a page. Also returns the files and folders that need one."""
    sources = []

    def page_of(link: re.Match[str]) -> str:
        target = (folder / link[0]).resolve()
        if not target.exists() or target.suffix in (".md", ".svg", ".png"):
            return link[0]
        if target.suffix == ".ipynb":
            return link[0].removesuffix(".ipynb") + ".md"
        if target.name == "notebooks":
            return f"{link[0]}/{min(target.glob('*.ipynb')).stem}.md"
        sources.append(target)
        return link[0].rstrip("/") + ".md"

    return _LINK.sub(page_of, text), sources


def source_page(source: Path, title: str) -> str:
    """A file, or the Python files of a folder."""
    blocks = [f"---\nsearch:\n  exclude: true\n---\n# `{title}`"]
    for file in sorted(source.glob("*.py")) if source.is_dir() else [source]:
        if source.is_dir():
            blocks.append(f"## `{file.name}`")
        blocks.append(_fenced(file.read_text("utf-8"), _LANGUAGES.get(file.suffix, "text")))
    return "\n\n".join(blocks)


def lesson_page(notebook: Path) -> str:
    blocks = []
    for cell in json.loads(notebook.read_text("utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            blocks.append(source)
        elif "install_meldpath" not in source:
            blocks.append(_fenced(source, "python"))
            blocks += map(_output, cell["outputs"])
    return "\n\n".join(blocks)


def _output(output: dict[str, Any]) -> str:
    stored = output.get("data") or {"text/plain": output["text"]}
    data = {kind: "".join(lines) for kind, lines in stored.items()}
    if "text/html" in data:
        shown = data["text/html"]
    elif "image/png" in data:
        shown = f'<img alt="A plot" src="data:image/png;base64,{data["image/png"].strip()}">'
    elif "text/latex" in data:
        shown = f'<div class="arithmatex">\\[{escape(data["text/latex"].strip("$"))}\\]</div>'
    else:
        shown = f"<pre>{escape(data['text/plain'])}</pre>"
    return f'<div class="output">{shown}</div>'


def reference_page(package: str) -> str:
    module = import_module(package)
    blocks = [
        f"# `{package}`",
        f"::: {package}\n    options:\n      members: false\n      show_root_heading: false",
    ]
    for name in module.__all__:
        thing = getattr(module, name)
        if isinstance(thing, ModuleType):
            home = thing.__name__
        elif hasattr(thing, "__qualname__"):
            home = f"{thing.__module__}.{thing.__qualname__}"
        else:
            blocks.append(f"## `{name}`\n\n{_fenced(repr(thing), 'python')}")
            continue
        blocks.append(f"::: {home}")
    return "\n\n".join(blocks)


def _fenced(code: str, language: str) -> str:
    return f"`````{language}\n{code.rstrip()}\n`````"
