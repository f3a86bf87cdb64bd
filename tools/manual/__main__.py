"""Gathers the pages in build/manual, laid out as in the repository so that their links hold, and
has mkdocs make dist/manual of them. Any warning is an error.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tools.manual.pages import lesson_page, reference_page, source_page, with_links, with_tex

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
STAGE = ROOT / "build/manual"
KATEX = Path(os.environ.get("KATEX", "/usr/share/javascript/katex"))
PACKAGES = "mahjong", "lianliankan", "models", "classroom", "crosscheck"


def write(name: Path | str, text: str) -> None:
    page = STAGE / "pages" / name
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(text, "utf-8")


def add_page(original: Path, text: str) -> str:
    """With a page for each source file that it links to. Returns its name in the site."""
    text, sources = with_links(with_tex(text), original.parent)
    name = original.relative_to(ROOT).with_suffix(".md")
    write(name, text)
    for source in sources:
        shown = source.relative_to(ROOT)
        write(f"{shown}.md", source_page(source, shown.as_posix()))
    return name.as_posix()


def gather() -> dict[str, list[str]]:
    """Returns the sections of the navigation that are not listed in mkdocs.yml."""
    readmes = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "models/README.md"]
    for page in [*readmes, *ROOT.glob("docs/*.md")]:
        add_page(page, page.read_text("utf-8"))
    lessons = [add_page(path, lesson_page(path)) for path in sorted(ROOT.glob("notebooks/*.ipynb"))]
    for package in PACKAGES:
        write(f"api/{package}.md", reference_page(f"meldpath.{package}"))

    shutil.copytree(ROOT / "docs/pictures", STAGE / "pages/docs/pictures")
    shutil.copytree(KATEX, STAGE / "pages/katex")
    shutil.copytree(HERE / "assets", STAGE / "pages/assets")
    return {"Lessons": lessons, "API": [f"api/{package}.md" for package in PACKAGES]}


def main() -> int:
    if not (KATEX / "katex.min.js").is_file():
        sys.exit(f"KaTeX is not in {KATEX}: install libjs-katex, or set KATEX to its dist folder")
    shutil.rmtree(STAGE, ignore_errors=True)
    sections = gather()
    config = yaml.safe_load((HERE / "mkdocs.yml").read_text("utf-8"))
    config["nav"] += [{title: pages} for title, pages in sections.items()]
    (STAGE / "mkdocs.yml").write_text(yaml.safe_dump(config), "utf-8")
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", str(ROOT / "dist/manual")]
    return subprocess.run(build, cwd=STAGE).returncode


if __name__ == "__main__":
    sys.exit(main())
