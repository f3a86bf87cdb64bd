"""The widgets and the pictures, in a real JupyterLab."""

import os

import pytest
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import expect

from meldpath.mahjong import TILES
from tests.classroom.jupyterlab import CHROMIUM, Lab, browser_page, server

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
    lab.open("clicks", list(map(new_code_cell, WIDGETS)))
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
    expect(page.locator(".jp-OutputArea").last).to_contain_text(state)

    # Each press lasts long enough for the answer to the last click to arrive during it.
    builder.get_by_label("Start again").click()
    expect(builder.get_by_role("status")).to_contain_text("0 tiles")
    builder.get_by_label("draw 1m").scroll_into_view_if_needed()
    places = [builder.get_by_label(f"draw {tile}").bounding_box() for tile in TILES[:13]]
    for box in places:
        page.mouse.click(box["x"] + 10, box["y"] + 10, delay=150)
    expect(builder.get_by_role("status")).to_contain_text("123456789m1234p is ready")


def test_a_widget_whose_kernel_has_gone_leaves_a_picture(lab):
    lab.open("restart", list(map(new_code_cell, WIDGETS[:3])))
    lab.run(0, 1, 2)
    expect(lab.page.locator(".meldpath")).to_have_count(3)
    expect(lab.page.locator(".jp-OutputArea img:visible")).to_have_count(0)

    lab.restart_kernel()
    lab.save_and_reload()
    errors = lab.page.get_by_text("Error displaying widget")
    expect(errors).to_have_count(3)
    for index in range(3):
        expect(errors.nth(index)).to_be_hidden()
        expect(lab.outputs(index).get_by_role("img")).to_be_visible()
        expect(lab.outputs(index).get_by_text("Run the cell")).to_be_visible()

    lab.run(0)
    expect(lab.outputs(0).get_by_label("draw 1m")).to_be_visible()
    expect(lab.outputs(0).get_by_text("Run the cell")).to_be_hidden()


def test_pictures_stay_in_a_notebook_that_was_saved_half_run(lab):
    """An output that came with the file, and was not run again, makes the notebook untrusted."""
    stored = new_output("display_data", {"text/html": "<svg id='stripped'></svg>stored"})
    sources = [*PICTURES, "classroom.BoardGame(lianliankan.deal(4, 18, seed=1))"]
    lab.open("half", [*map(new_code_cell, sources), new_code_cell("", outputs=[stored])])
    lab.run(*range(len(sources)))

    lab.page.set_viewport_size({"width": 480, "height": 2400})
    lab.call("jupyterapp.shell.collapseLeft()")
    expect(lab.page.locator(".meldpath .board")).to_be_visible()
    tile = lab.page.locator(".meldpath .board button").first.bounding_box()
    assert tile["width"] > 30
    assert lab.outputs(3).get_by_role("img").bounding_box()["width"] > 480
    assert lab.outputs(3).bounding_box()["width"] < 480
    lab.page.set_viewport_size({"width": 1300, "height": 2400})

    lab.save_and_reload()
    expect(lab.outputs(len(sources))).to_contain_text("stored")
    expect(lab.page.locator("#stripped")).to_have_count(0)
    for index in range(len(sources)):
        picture = lab.outputs(index).get_by_role("img").first
        expect(picture).to_be_visible()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
