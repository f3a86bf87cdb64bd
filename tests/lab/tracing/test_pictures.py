from xml.etree import ElementTree

import pytest
from ortools.sat.python.cp_model import CpModel, Domain

from meldpath.classroom import trace
from meldpath.lab.tracing.widget import Stepper
from tests.lab.tracing.test_trace import queens
from tests.lab.zoo import ZOO
from tests.oracles.models import KINDS, sample


def drawn(result, done=None):
    return ElementTree.fromstring(result.picture(done)._repr_svg_())


def marked(picture, attribute, value):
    return picture.findall(f".//*[@{attribute}='{value}']")


def after_first(result, kind):
    return 1 + [step.kind for step in result.steps].index(kind)


def test_the_widget_steps_and_every_picture_keeps_names_as_text():
    cp, q = queens(4)
    q[0].name = "<script>&"
    result = trace(cp)
    for done in range(len(result.steps) + 1):
        assert '"<script>&"' in drawn(result, done).itertext()
    widget, last = Stepper(result._journal, result._still()), len(result.steps)
    for action, value, done in [
        ("move", "-1", 0),
        ("move", "1", 1),
        ("find", "fail", after_first(result, "fail")),
        ("go", str(last), last),
        ("move", "1", last),
    ]:
        widget._receive(widget, {"action": action, "value": value}, [])
        assert widget.message == f"Step {done} of {last}"
        assert "<script>" not in widget._html
    widget._receive(widget, {"action": "go", "value": "-3"}, [])
    assert "There is no step" in widget.message
    assert '<img src="data:image/svg+xml' in result._repr_html_()


def test_a_failure_marks_the_variables_of_its_constraint():
    cp = CpModel()
    x, y, z = (cp.new_int_var(1, 2, name) for name in "xyz")
    cp.add(x != y), cp.add(y != z), cp.add(x != z)
    result = trace(cp)
    done = after_first(result, "fail")
    assert str(result.steps[done - 1]) == "y != z cannot hold"
    assert [name.text for name in marked(drawn(result, done), "data-watch", "blamed")] == ["y", "z"]
    assert not marked(drawn(result, done - 1), "data-watch", "blamed")


def test_a_schedule_is_a_gantt_chart_and_the_tree_has_the_best_value():
    result = trace(ZOO["job_shop"].build()[0])
    words = list(drawn(result).itertext())
    assert sum(word.startswith("task_") for word in words) == 8
    assert sum(word.startswith("no_overlap") for word in words) == 3
    assert "Search tree; best so far: 11" in words
    assert "load ≤ 4" in drawn(trace(ZOO["furniture"].build()[0])).itertext()


def test_a_circuit_is_a_graph():
    result = trace(ZOO["tsp"].build()[0], goal="first")
    assert len(marked(drawn(result, 0), "data-arc", "possible")) == 9 * 8
    assert len(marked(drawn(result, 2), "data-arc", "gone")) == 7 + 7 + 1  # Out, in, and back.
    assert len(marked(drawn(result), "data-arc", "taken")) == 9


def test_wide_domains_are_ranges_and_a_large_model_shows_what_the_step_is_about():
    cp = CpModel()
    x = [cp.new_int_var(0, 10**5, f"x{i}") for i in range(1_000)]
    cp.add(x[900] != 7)
    words = list(drawn(trace(cp, value_order="median"), 1).itertext())
    assert words[words.index("x[900]") + 1] == "0..6, 8..100000"
    assert "Domains of 240 of the 1,000 variables" in words


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_drawn(kind):
    for seed in range(3):
        result = trace(sample(seed, [kind], odd=True).cp)
        for done in range(len(result.steps) + 1):
            assert "Search tree" in drawn(result, done).itertext()


def test_a_model_with_no_variables_or_an_empty_domain():
    cp = CpModel()
    assert trace(cp).solution == {}
    assert "Domains" in drawn(trace(cp)).itertext()
    cp.new_fixed_size_interval_var(cp.new_int_var_from_domain(Domain(1, 0), "x"), 2, "task")
    assert str(trace(cp).steps[0]) == "a variable has no value to start with"
    assert [name.text for name in marked(drawn(trace(cp)), "data-watch", "blamed")] == ["x"]
