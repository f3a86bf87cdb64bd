"""The programs in docs/checking.md do what the page says."""

import re
import shutil

import pytest

from tests.crosscheck.programs.checking import check, command
from tests.helpers import ROOT


def saved(language, path):
    page = (ROOT / "docs/checking.md").read_text(encoding="utf-8")
    (code,) = re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)
    path.write_text(code)
    return path


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_link_in_javascript(tmp_path):
    link = saved("js", tmp_path / "link.js")
    assert len(link.read_text().splitlines()) == 10
    report = check("find_path", "--outside", "--walls", "--cases", 340, "--", link)
    assert report["verdict"] == "agree"


def test_the_problem_of_ones_own(tmp_path):
    done = command("generate", saved("python", tmp_path / "mine.py"), "--cases", 2)
    assert re.fullmatch(r"2\n(\d{13}\n){2}", done.stdout)
