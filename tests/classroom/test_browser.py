"""The widgets and the pictures, in a real JupyterLab."""

import os
import re

import pytest
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import expect

from meldpath.mahjong import TILES
from tests.classroom.jupyterlab import CHROMIUM, Lab, browser_page, server
from tests.helpers import ROOT

WIDGETS = [
    "from meldpath import classroom\nbuilder = classroom.HandBuilder('23m55z')\nbuilder",
    "game = classroom.BoardGame([[1, 2, 2, 1]])\ngame",
    "from ortools.sat.python.cp_model import CpModel\n"
    "cp = CpModel()\n"
    "x, y, z = (cp.new_int_var(1, 2, name) for name in 'xyz')\n"
    "cp.add(x != y), cp.add(y != z), cp.add(x != z)\n"
    "classroom.trace(cp)",
    "print('state:', builder.hand, game.moves, game.board.rows)",
]
LARGE = [
    "classroom.BoardGame([[1 + r + c // 2 for c in range(18)] for r in range(8)])",
    f"import sys; sys.path.append({str(ROOT)!r})\n"
    "from tests.lab.zoo import ZOO\n"
    "classroom.trace(ZOO['job_shop_ft06'].build(), time_limit=None)",
    "classroom.trace(ZOO['tsp_successors'].build(), time_limit=None)",
]
PICTURES = [
    "from meldpath import classroom, crosscheck, lianliankan, mahjong, models\n"
    "board = lianliankan.Board([[1, 2, 1], [0, 0, 0]])\n"
    "link = models.LinkGraph(board, (0, 0), (0, 2))\n"
    "classroom.show(link.graph, board)",
    "crosscheck.check(lambda hand: False, mahjong.is_win)",
    "mahjong.discards('239m55z')",
    "lianliankan.deal(4, 18, seed=1)",
]

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("MELDPATH_REQUIRE_BROWSER"),
    reason="there is no chromium on the PATH",
)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with server(folder) as (address, token), browser_page() as page:
        yield Lab(folder, address, token, page)


def step_through(page, trace):
    """Three variables that must differ, with two values between them."""
    expect(trace.get_by_role("status")).to_have_text("Step 0 of 10")
    for label, step, words in [
        ("Next step", 1, "decide x = 1"),
        ("Next step", 2, "x != y removes {1} from y"),
        ("Next failure", 4, "y != z cannot hold"),
        ("Next decision", 6, "decide x = 2"),
        ("Back", 5, "undo x = 1"),
        ("End", 10, "undo x = 2"),
    ]:
        trace.get_by_label(label, exact=True).click()
        expect(trace.get_by_role("status")).to_have_text(f"Step {step} of 10")
        expect(trace.locator(".step")).to_have_text(words)
    expect(trace.locator("[data-node]")).to_have_count(3)
    trace.get_by_label("Go to step").fill("1")
    page.keyboard.press("Enter")
    expect(trace.locator("[data-node]")).to_have_count(2)


def test_clicks_and_keys_reach_python(lab):
    page = lab.page
    lab.open("clicks", list(map(new_code_cell, WIDGETS + LARGE)))
    lab.run(0, 1)
    builder, game = page.locator(".meldpath").nth(0), page.locator(".meldpath").nth(1)

    expect(builder.get_by_role("status")).to_contain_text("waits on 1m 4m")
    builder.get_by_label("draw 1m").click()
    expect(builder.get_by_role("status")).to_contain_text("123m55z wins")
    builder.get_by_label("Type a hand").fill("78p11z")
    page.keyboard.press("Enter")
    expect(builder.get_by_role("status")).to_contain_text("waits on 6p 9p")
    builder.get_by_label("draw 8p").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(builder.get_by_role("status")).to_contain_text("789p11z wins")

    for label, words in [
        ("Hint", "Try (0, 1) with (0, 2)"),
        ("2 at row 0, column 1", "is chosen"),
        ("2 at row 0, column 2", "2 tiles left"),
        ("Undo", "taken back"),
        ("Can it still be won?", "Yes"),
        ("2 at row 0, column 2", "is chosen"),
    ]:
        game.get_by_label(label).click()
        expect(game.get_by_role("status")).to_contain_text(words)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    expect(game.get_by_role("status")).to_contain_text("2 tiles left")

    lab.run(2)
    step_through(page, page.locator(".meldpath").nth(2))

    lab.run(3)
    state = "state: 789p11z (((0, 2), (0, 1)),) ((1, 0, 0, 1),)"
    expect(lab.outputs(3)).to_contain_text(state)

    # Each press lasts long enough for the answer to the last click to arrive during it.
    builder.get_by_label("Start again").click()
    expect(builder.get_by_role("status")).to_contain_text("0 tiles")
    builder.get_by_label("draw 1m").scroll_into_view_if_needed()
    places = [builder.get_by_label(f"draw {tile}").bounding_box() for tile in TILES[:13]]
    for box in places:
        page.mouse.click(box["x"] + 10, box["y"] + 10, delay=150)
    expect(builder.get_by_role("status")).to_contain_text("123456789m1234p is ready")

    use_the_notebooks_keys(lab, builder)
    play_a_wide_board(lab)
    step_through_a_job_shop_and_a_tour(lab)


def use_the_notebooks_keys(lab, builder):
    page, saved = lab.page, lab.folder / "clicks.ipynb"
    builder.get_by_label("draw 1z").focus()
    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert "still picture" in saved.read_text("utf-8")

    for key in "dda":  # These would delete the cell, and add one.
        page.keyboard.press(key)
    page.keyboard.press("Escape")
    expect(builder.locator(":focus")).to_have_count(0)
    assert lab.call("return panel.content.widgets.length") == len(WIDGETS) + len(LARGE)

    for label in ("draw 1z", "Type a hand"):
        lab.execute("builder.hand = '1p'; earlier = builder")
        expect(builder.get_by_role("status")).to_contain_text("1p is ready")
        builder.get_by_label(label).focus()
        page.keyboard.press("Shift+Enter")  # It runs the cell again, and presses nothing.
        expect(builder.get_by_role("status")).to_contain_text("23m55z is ready")
        lab.execute("builder.hand = earlier.hand")
        expect(builder.get_by_role("status")).to_contain_text("1p is ready")


def play_a_wide_board(lab):
    page = lab.page
    page.set_viewport_size({"width": 800, "height": 768})
    lab.run(4)
    game = lab.outputs(4).locator(".meldpath")
    for column in (16, 17):
        game.get_by_label(f"at row 5, column {column}").focus()
        page.keyboard.press("Enter")
    expect(game.get_by_role("status")).to_contain_text("142 tiles left")
    expect(game.locator(":focus")).to_have_attribute(
        "aria-label", re.compile("row [46], column 17")
    )
    assert game.locator(":focus").bounding_box()["width"] > 30
    expect(game.locator(":focus")).to_be_in_viewport()
    for part in (game.get_by_label("Hint"), game.get_by_role("status")):
        assert part.bounding_box()["x"] >= game.bounding_box()["x"]


def step_through_a_job_shop_and_a_tour(lab):
    """On a laptop's screen, with the controls, the chart and the tree all in view."""
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    for index, best in [(5, 55), (6, 109)]:
        lab.run(index)
        trace = lab.outputs(index).locator(".meldpath")
        trace.get_by_label("Next solution").click()
        expect(trace.locator(".step")).to_contain_text("a solution, with objective")
        trace.get_by_label("Next failure").click()
        expect(trace.locator("[data-watch=blamed]").first).to_be_visible()
        trace.evaluate("widget => widget.scrollIntoView()")
        for part in (trace.get_by_label("End"), trace.locator("[data-watch=present]")):
            expect(part).to_be_in_viewport()
        expect(trace.get_by_label("The chart after step")).to_be_in_viewport()
        trace.get_by_label("End").click()
        expect(trace.get_by_role("status")).to_contain_text(f"best so far: {best}")
    lab.page.set_viewport_size({"width": 1300, "height": 2400})


def is_alive(lab, builder):
    """A click reaches Python, as the last cell of WIDGETS then shows."""
    expect(lab.outputs(3)).to_contain_text("state: 23m55z")
    builder.get_by_label("draw 4m").click()
    expect(builder.get_by_role("status")).to_contain_text("234m55z wins")
    lab.run(3)
    expect(lab.outputs(3)).to_contain_text("state: 234m55z")


def test_after_a_restart_a_widget_says_what_to_do_and_that_works(lab):
    lab.open("restart", list(map(new_code_cell, WIDGETS)))
    lab.run(0, 1, 2)
    widgets = lab.page.locator(".meldpath")
    expect(widgets).to_have_count(3)
    expect(lab.page.locator(".jp-OutputArea img:visible")).to_have_count(0)
    widgets.first.get_by_label("draw 1z").click()
    expect(widgets.first.get_by_role("status")).to_contain_text("23m155z")
    expect(widgets.get_by_role("alert")).to_have_count(0)

    lab.restart_kernel()
    for index in range(3):
        widgets.nth(index).get_by_role("button").first.click()
        expect(widgets.nth(index).get_by_role("alert")).to_contain_text("does not answer")
        expect(widgets.nth(index).get_by_role("alert")).to_contain_text("Run All Cells")

    lab.save_and_reload()
    errors = lab.page.get_by_text("Error displaying widget")
    expect(errors).to_have_count(3)
    for index in range(3):
        expect(errors.nth(index)).to_be_hidden()
        expect(lab.outputs(index).get_by_role("img")).to_be_visible()
        expect(lab.outputs(index).get_by_text("Run All Cells")).to_be_visible()

    lab.run_all()
    is_alive(lab, widgets.first)
    expect(lab.outputs(0).get_by_text("still picture")).to_be_hidden()


def test_a_notebook_that_was_saved_half_run_keeps_its_pictures_and_says_what_to_do(lab):
    """An output that came with the file, and was not run again, makes the notebook untrusted."""
    stored = new_output("display_data", {"text/html": "<svg id='stripped'></svg>stored"})
    sources = [*WIDGETS, *PICTURES]
    lab.open("half", [*map(new_code_cell, sources), new_code_cell("", outputs=[stored])])
    lab.run(0, 1, 2, *range(4, len(sources)))

    lab.page.set_viewport_size({"width": 480, "height": 4000})
    lab.call("jupyterapp.shell.collapseLeft()")
    assert lab.outputs(7).get_by_role("img").bounding_box()["width"] > 480
    assert lab.outputs(7).bounding_box()["width"] < 480
    lab.page.set_viewport_size({"width": 1300, "height": 4000})

    lab.save_and_reload()
    expect(lab.outputs(len(sources))).to_contain_text("stored")
    expect(lab.page.locator("#stripped")).to_have_count(0)
    for index in (0, 1, 2, *range(4, len(sources))):
        picture = lab.outputs(index).get_by_role("img").first
        expect(picture).to_be_visible()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    for index in range(3):
        expect(lab.outputs(index).get_by_text("Run All Cells").first).to_be_visible()

    lab.run_all()
    is_alive(lab, lab.page.locator(".meldpath").first)
