"""The questions about scoring: `score` and `aims`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from meldpath import mahjong
from meldpath.core.errors import InputError
from meldpath.core.hand import Hand, as_hand
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.referee import decomposition_fault
from meldpath.core.score_results import Aims
from meldpath.core.situation import every_tile, read_win, whole_hand
from meldpath.core.tiles import TILES
from meldpath.crosscheck.inputs.wins import FAMILIES, random_win
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.hands import about_tiles
from meldpath.crosscheck.questions.question import Args, Case, Faults, Keywords, Trial, always

PLAIN = Keywords(self_drawn=False, riichi=False, seat="2z", round="1z", indicators=(), extra=())
FIGURES = "points", "han", "fu", "payments"


def a_win(rng: Random, rules: Rules, varied: bool) -> Case:
    family = rng.choice(list(FAMILIES))
    hand, tile, situation = random_win(rng, family)
    return Case(family, (hand, tile, Keywords(situation)))


def read_a_win(item: Any, rules: Rules) -> Args:
    """A function under test gets every keyword, in one spelling, however the input gave them."""
    match item:
        case (hand, tile):
            given: Mapping[str, Any] = {}
        case (hand, tile, Mapping() as given) if given.keys() <= PLAIN.keys():
            pass
        case _:
            raise InputError(
                "expected a hand, its winning tile, and perhaps a dict with any of "
                + ", ".join(PLAIN)
            )
    hand, won = read_win(hand, tile, **PLAIN | dict(given), rules=rules)
    situation = Keywords(
        self_drawn=won.self_drawn,
        riichi=won.riichi,
        seat=str(won.seat),
        round=str(won.round),
        indicators=tuple(map(str, won.indicators)),
        extra=tuple(sorted(won.extra)),
    )
    return hand, won.tile, situation


def plainer_win(args: Args) -> Iterator[Args]:
    """With one thing fewer to its situation, if that can still occur."""
    hand, tile, situation = args
    changes = [{name: PLAIN[name]} for name in PLAIN if situation[name] != PLAIN[name]]
    for name in "indicators", "extra":
        items = situation[name]
        changes += [{name: items[:i] + items[i + 1 :]} for i in range(len(items))]
    for change in changes:
        with suppress(InputError):
            plainer = read_a_win((hand, tile, situation | change), RIICHI)
            if plainer != args:
                yield plainer


def figures_of(answer: Any) -> dict[str, Any]:
    """Those that an answer gives: it is the points alone, or a dict or an object that has them."""
    answer = forms.plain(answer)
    if answer is None or isinstance(answer, int | float):
        return {"points": forms.whole(answer or 0)}
    if not isinstance(answer, Mapping):
        answer = {name: getattr(answer, name) for name in FIGURES if hasattr(answer, name)}
    if "points" not in answer:
        raise TypeError("expected the points, None, or a dict or an object that has points")
    if not answer["points"]:
        return {"points": 0}
    figures = {name: answer[name] for name in FIGURES if name in answer}
    if "payments" in figures:
        figures["payments"] = sorted(figures["payments"], reverse=True)
    return figures


def judge_score(trial: Trial) -> Faults:
    """Readings can tie, so the yaku and the reading are not compared."""
    if isinstance(trial.actual, mahjong.Score) and not trial.variant:
        yield from _flaws(trial.actual, *trial.args)
    if trial.expected is True:  # It stands for no expected answer.
        return
    expected, actual = figures_of(trial.expected), figures_of(trial.actual)
    for name in FIGURES:
        if name in expected and name in actual and not forms.equal(expected[name], actual[name]):
            yield f"your answer has {name} {actual[name]}, but it should have {expected[name]}"


def _flaws(score: mahjong.Score, hand: Hand, tile: Any, situation: Keywords) -> Faults:
    """What can be seen to be wrong without scoring the hand again."""
    yield decomposition_fault(hand, score.reading)
    if score.han != sum(score.yaku.values()):
        yield f"its yaku do not add up to its {score.han} han"
    if score.points != sum(score.payments):
        yield f"its payments do not add up to its {score.points} points"
    if len(score.payments) != (3 if situation["self_drawn"] else 1):
        yield "three players pay for a self-drawn tile, and one for any other"
    if max(score.yaku.values(), default=0) < 13:
        has_riichi = not score.yaku.keys().isdisjoint({"riichi", "double_riichi"})
        if has_riichi != (situation["riichi"] or "double_riichi" in situation["extra"]):
            yield "it is wrong about riichi"
        if score.yaku.get("aka_dora", 0) != len(hand.reds):
            yield "it does not count each red five once"


def a_hand_to_aim(rng: Random, rules: Rules, varied: bool) -> Case:
    if rng.random() < 0.5:
        return Case("deal", (Hand(rng.sample([*TILES] * 4, 13)),))
    hand, tile, _ = random_win(rng, rng.choice(list(FAMILIES)))
    return Case("ready", (hand.discard(tile),))


def read_a_hand_to_aim(item: Any, rules: Rules) -> Args:
    return (whole_hand(item[0] if type(item) is tuple else item, [13, 14]),)


def judge_aims(trial: Trial) -> Faults:
    """An answer maps each name to a shanten, or to an Aim, whose reading must be that far away."""
    expected, actual = (
        {name: forms.whole(getattr(aim, "shanten", aim)) for name, aim in answer.items()}
        for answer in (trial.expected, trial.actual)
    )
    is_whole = isinstance(trial.expected, Aims) or trial.variant
    for name in (expected | actual) if is_whole else expected:
        if actual.get(name) != expected.get(name):
            yield f"your answer has {actual.get(name)} for {name}, not {expected.get(name)}"
    held = every_tile(as_hand(trial.args[0]))
    for name, aim in trial.actual.items():
        if isinstance(aim, mahjong.Aim):
            target = Counter(t for group in aim.reading.groups for t in group.tiles)
            if (target - held).total() != aim.shanten + 1:
                yield f"{aim.reading}, for {name}, is not at shanten {aim.shanten}"


QUESTIONS = [
    about_tiles(mahjong.score, a_win, judge_score, read=read_a_win, steps=always(plainer_win)),
    about_tiles(
        mahjong.aims,
        a_hand_to_aim,
        judge_aims,
        cases=20,
        omitted="Every hand had the default winds.",
        read=read_a_hand_to_aim,
    ),
]
