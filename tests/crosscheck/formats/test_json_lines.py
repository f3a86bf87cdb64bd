import json
import shlex
import shutil

import pytest

from meldpath import InputError, lianliankan, mahjong
from meldpath.cli.problem_flags import BOARD_QUESTIONS, HAND_QUESTIONS
from meldpath.core import board_rules, hand_rules
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.formats.json_lines import AS_JSON
from meldpath.mahjong import Hand
from tests.crosscheck.programs.checking import JSON_LINES, check, command, script
from tests.oracles import boards as board_oracle
from tests.oracles import hands as hand_oracle

NEEDS_NODE = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")


@pytest.mark.parametrize(
    ("question", "source", "fault", "shown"),
    [
        ("waits --standard", "waits.py", "fifth", "fifth_copy=True"),
        ("is_win --standard --melds", "is_win.cpp", "-DLAST_CHOW=5", "this hand should win"),
        pytest.param(
            "find_path --outside",
            "link.js",
            "inside",
            "never go round the outside",
            marks=NEEDS_NODE,
        ),
    ],
)
def test_programs_in_three_languages(question, source, fault, shown, tmp_path):
    arguments = *question.split(), "--cases", 84, "--save", tmp_path, "--", JSON_LINES / source
    assert check(*arguments)["verdict"] == "agree"
    report = check(*arguments, fault)
    assert report["verdict"] == "wrong-answer"
    assert shown in f"{report['diagnosis']} {report['witness']}"
    assert report["input"].count("\n") == 1

    replay = shlex.split(report["replay"])[2:]
    saved = [*replay[: replay.index("--")], "--output", tmp_path / "2/actual.txt"]
    assert check(*saved)["differences"][0]["expected"] == report["expected"].strip()


def rule_settings(rules_type):
    """Each value that is tried of each rule: as a flag, and as the rules that the flag means."""
    for name, rule in descriptions(rules_type).items():
        flag = name.replace("_", "-")
        for value in dict.fromkeys(rule.samples):
            rules = rules_type(**{name: value})
            if rules == rules_type():
                continue
            if rule.from_text is None:
                yield f"--{flag}" if value else f"--no-{flag}", rules
            else:
                yield f"--{flag}" if value is True else f"--{flag}={value}", rules


def check_vectors(tmp_path, question, *flags):
    """The expected values must pass as answers, and the vectors must read as input."""
    vectors = command("generate", question, *flags, "--cases", 12).stdout
    (tmp_path / "in").write_text(vectors)
    answers = [json.dumps(json.loads(line)["expected"]) for line in vectors.splitlines()]
    (tmp_path / "out").write_text("\n".join(answers))
    report = check(question, *flags, "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert (report["verdict"], report["cases"]) == ("agree", 12)


def test_each_question_has_its_vectors(tmp_path):
    assert set(AS_JSON) == {*HAND_QUESTIONS, *BOARD_QUESTIONS}
    for question in AS_JSON:
        check_vectors(tmp_path, question, "--melds" if question in HAND_QUESTIONS else "--walls")


def vectors_of(*arguments):
    return map(json.loads, command("generate", *arguments).stdout.splitlines())


def oracle_waits(vector, rules):
    text = " ".join([vector["hand"], *(f"[{meld}]" for meld in vector["melds"])])
    try:
        return sorted(
            str(mahjong.TILES[t]) for t in hand_oracle.waits(Hand(text, rules=rules), rules)
        )
    except InputError:
        return "no such hand"


HAND_SETTINGS = [
    *rule_settings(hand_rules.Rules),
    ("--mcr", mahjong.MCR),
    ("--three-player", mahjong.THREE_PLAYER),
    ("--taiwanese", mahjong.TAIWANESE),
]


@pytest.mark.parametrize(("flag", "rules"), HAND_SETTINGS, ids=[flag for flag, _ in HAND_SETTINGS])
def test_each_rule_of_hands_passes_through(flag, rules):
    """The oracle is slow, so our own solver picks the few vectors that it sees."""

    def is_decided(vector):
        hand = " ".join([vector["hand"], *(f"[{meld}]" for meld in vector["melds"])])
        if sum(vector["counts"][t] for t in hand_oracle.kinds(rules.jokers)) > 1:
            return False
        try:
            return mahjong.waits(hand) != mahjong.waits(hand, rules=rules)
        except InputError:
            return True

    vectors = list(vectors_of("waits", "--melds", flag, "--cases", 400))
    if len(rules.kinds) < 34 or rules.size < 14:  # These narrow the hands that there are.
        assert all(oracle_waits(one, rules) == sorted(one["expected"]) for one in vectors[:20])
        return
    vector = next(filter(is_decided, vectors))
    assert sorted(vector["expected"]) == oracle_waits(vector, rules)
    assert sorted(vector["expected"]) != oracle_waits(vector, mahjong.RIICHI)


@pytest.mark.parametrize(("flag", "rules"), list(rule_settings(board_rules.Rules)), ids=str)
def test_each_rule_of_boards_passes_through(flag, rules):
    def answers(rules, vector):
        rows = tuple(map(tuple, vector["board"]))
        if question == "clear":
            return board_oracle.clears(rows, rules)
        ends = tuple(vector["a"]), tuple(vector["b"])
        return board_oracle.best_link(rows, *ends, rules) is not None

    question = "clear" if rules.gravity else "find_path"
    for vector in vectors_of(question, flag, "--cases", 500):
        ends = [tuple(vector[end]) for end in "ab" if end in vector]
        says_yes = vector["expected"] is not None
        if says_yes != (getattr(lianliankan, question)(vector["board"], *ends) is not None):
            assert answers(rules, vector) == says_yes != answers(board_rules.CLASSIC, vector)
            return
    pytest.fail("no vector was decided by the rule")


@pytest.mark.parametrize(
    ("question", "given", "right", "wrong"),
    [
        ("waits", '{"hand": "23m55z"}', ['["4m", "1m"]', "[0, 3]", '"14m"'], ["[0]", "null", "{}"]),
        ("waits --jokers 7z", '{"hand": "1m", "melds": ["333z"]}', ['"1m7z"'], ['"1m"']),
        ("is_win", '{"counts": [2' + ", 0" * 33 + "]}", ["true", "1"], ["0", '"yes"', "[]"]),
        (
            "find_path",
            '{"board": [[1, 2, 1], [0, 0, 0]], "a": [0, 0], "b": [0, 2]}',
            ["true", "[[0, 0], [1, 0], [1, 2], [0, 2]]"],
            ["false", "[[0, 0], [0, 2]]"],
        ),
    ],
)
def test_the_forms_of_an_answer(question, given, right, wrong, tmp_path):
    (tmp_path / "in").write_text((given + "\n") * len(right + wrong))
    (tmp_path / "out").write_text("\n".join(right + wrong))
    report = check(*question.split(), "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert report["verdict"] == "wrong-answer"
    assert [difference["actual"] for difference in report["differences"]] == wrong


def test_a_line_that_is_not_json_is_bad_output():
    report = check("is_win", "--cases", 1, *script("input(); print(True)"))
    assert report["verdict"] == "bad-output"
    assert '"True", is not a JSON value' in report["notes"][0]


@pytest.mark.parametrize(
    ("question", "line", "words"),
    [
        ("waits", "23m55z", "line 2: expected one JSON object"),
        ("waits", '{"hand": "23m55z", "seen": "1m"}', 'not "seen"'),
        ("waits", '{"hand": "1m", "counts": [0, 1' + ", 0" * 32 + "]}", "the same tiles"),
        ("waits", '{"hand": "11m"}', "line 2"),
        ("waits", '{"hand": null}', "line 2"),
        ("find_path", '{"board": [[1, 1]], "a": [0, 0]}', "needs board, a, b"),
        ("find_path", '{"board": [[1, 1]], "a": [0, 0], "b": [1, 2]}', "off the board"),
        ("moves", '{"board": 7}', "line 2"),
    ],
)
def test_bad_input_is_named(question, line, words, tmp_path):
    (tmp_path / "in").write_text("\n" + line)
    done = command("check", question, "--input", tmp_path / "in", "--", "absent")
    assert (done.status, words in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("waits --outside", "--outside is for boards"),
        ("moves --standard", "--standard is for hands"),
        ("hdu1175 --gravity", "statement fixes its rules"),
        ("discards", "the problem must be"),
    ],
)
def test_a_rule_is_never_ignored(arguments, words):
    done = command("generate", *arguments.split())
    assert (done.status, words in done.stderr) == (2, True)


def test_no_hand_holds_five_of_a_tile_unless_that_is_asked_for():
    def most_copies(*flags):
        vectors = vectors_of("waits", "--fifth-copy", "--cases", 300, *flags)
        return max(max(vector["counts"]) for vector in vectors)

    assert most_copies() == 4
    assert most_copies("--five-of-a-tile") > 4 < most_copies("--family", "fifth-copy")
    assert "needs --fifth-copy" in command("generate", "waits", "--five-of-a-tile").stderr
    report = check(
        "waits", "--standard", "--fifth-copy", "--cases", 84, "--", JSON_LINES / "waits.py", "fifth"
    )
    assert (report["verdict"], "--five-of-a-tile" in str(report["not_tested"])) == ("agree", True)
