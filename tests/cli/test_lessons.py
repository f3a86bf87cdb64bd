from meldpath.cli import main
from tests.helpers import ROOT, meldpath, refusal

COURSE = {lesson.name: lesson.read_bytes() for lesson in ROOT.glob("notebooks/*.ipynb")}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_course_is_written_into_a_new_folder(tmp_path):
    folder = tmp_path / "term 1" / "课程"
    assert f"Wrote {len(COURSE)} lessons" in meldpath("lessons", folder).stdout
    assert contents(folder) == COURSE


def test_a_changed_lesson_is_kept_and_a_missing_one_comes_back(tmp_path):
    changed, removed = sorted(COURSE)[:2]
    meldpath("lessons", tmp_path)
    (tmp_path / changed).write_bytes(b"my work")
    (tmp_path / removed).unlink()
    kept, wrote = meldpath("lessons", tmp_path).stdout.splitlines()
    assert (changed in kept, "Wrote 1 lesson " in wrote) == (True, True)
    assert contents(tmp_path) == COURSE | {changed: b"my work"}


def test_the_assignment_goes_where_nbgrader_looks_and_an_edit_is_kept(tmp_path):
    assert "Wrote 1 assignment" in meldpath("lessons", tmp_path, "--assignment").stdout
    (copy,) = tmp_path.rglob("*.ipynb")
    assert copy == tmp_path / "source/exams/exams.ipynb"
    assert copy.read_bytes() == (ROOT / "notebooks/assignment/exams.ipynb").read_bytes()
    copy.write_bytes(b"my version")
    assert "Kept your" in meldpath("lessons", tmp_path, "--assignment").stdout
    assert copy.read_bytes() == b"my version"


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "this is a file" in refusal(f"lessons {tmp_path / 'notes'}")


def test_a_checkout_without_symlinks_gives_the_lessons_or_an_error(tmp_path, monkeypatch):
    (tmp_path / "lessons").write_text("../../notebooks")  # What git writes in place of the link.
    command = ["lessons", str(tmp_path / "course")]
    monkeypatch.setattr("meldpath.__path__", [str(tmp_path), str(ROOT / "src/meldpath")])
    assert main(command) == 0
    assert contents(tmp_path / "course") == COURSE
    monkeypatch.setattr("meldpath.__path__", [str(tmp_path)])
    assert main(command) == 2
