"""Runs the examples in the docstrings, the README and docs/."""

import doctest
import importlib
import re

import pytest

from tests.helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = {
    name: path
    for folder, package in (
        ("src", ""),
        ("models", "meldpath.models."),
        ("solvers", "meldpath.solvers."),
    )
    for path in sorted((ROOT / folder).rglob("*.py"))
    for name in [package + ".".join(path.relative_to(ROOT / folder).with_suffix("").parts)]
}


def with_examples(paths):
    return [key for key, path in paths.items() if ">>> " in path.read_text("utf-8")]


@pytest.mark.parametrize("name", with_examples(SOURCES))
def test_docstrings(name):
    failed, tried = doctest.testmod(importlib.import_module(name.removesuffix(".__init__")))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    "name", with_examples({page.relative_to(ROOT).as_posix(): page for page in PAGES})
)
def test_pages(name):
    text = (ROOT / name).read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
