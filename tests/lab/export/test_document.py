"""The LaTeX export is compiled, and its pages are read back."""

import string

from ortools.sat.python.cp_model import CpModel

from meldpath.models import TableModel, export
from tests.lab.programs import typeset
from tests.oracles.models import KINDS, sample


def pages_of(cp, folder):
    log, pages = typeset(export(cp, "latex"), folder)
    assert pages, log
    assert "Overfull" not in log
    assert "Missing character" not in log
    return ["".join(page.split()) for page in pages]


def test_a_huge_table_runs_over_many_pages_and_keeps_every_row(tmp_path):
    model = TableModel("11122233344455m")
    pages = pages_of(model, tmp_path)
    tables = [c.table for c in model.cp.proto.constraints if c.has_table()]
    rows = sum(len(table.values) // len(table.exprs) for table in tables)
    assert len(pages) > 10
    assert "".join(pages).count("(") == rows + len(tables)


def test_every_kind_and_every_long_thing_stays_within_the_margins(tmp_path):
    cp = sample(1, KINDS, count=100).cp
    cp.name = string.punctuation
    wide = [cp.new_int_var(0, 10**9, f"w[{i}]") for i in range(80)]
    cp.add_allowed_assignments(wide, [range(10**8, 10**8 + 80)]).with_name("a few words " * 30)
    cp.add(cp.new_bool_var("n" * 300) != cp.new_bool_var(f"k[{'7' * 300}]"))
    cp.minimize(sum(0.5 * i * x for i, x in enumerate(wide)))
    text = "".join(pages_of(cp, tmp_path))
    for expected in ("100000079", "afewwords" * 30, "n" * 300, "Cumulative", "Automaton"):
        assert expected in text


def test_greek_and_chinese_names_lose_no_character(tmp_path):
    cp = CpModel()
    cp.name = "排班"
    names = ["αβγ", "ώρα[ζ]", "護士[东]", "Жук", "été"]
    rule = "每个护士每周最多工作五天" * 9
    cp.add(sum(cp.new_bool_var(name) for name in names) <= 3).with_name(rule)
    assert export(cp, "latex").startswith("% !TeX program = lualatex")
    (page,) = pages_of(cp, tmp_path)
    for expected in ("排班", "αβγ", "ώραζ", "護士东", "Жук", "été", rule):
        assert expected in page


def test_a_character_that_no_font_has_stops_the_engine(tmp_path):
    cp = CpModel()
    cp.new_bool_var("\N{CUNEIFORM SIGN A}")
    log, pages = typeset(export(cp, "latex"), tmp_path)
    assert not pages
    assert "U+12000" in log
