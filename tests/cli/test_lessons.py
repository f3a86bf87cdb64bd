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


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "this is a file" in refusal(f"lessons {tmp_path / 'notes'}")
