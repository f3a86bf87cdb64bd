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
from meldpath.core.tiles import ORPHANS, TILES
from meldpath.crosscheck.inputs.wins import FAMILIES, random_win
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.question import (
    Args,
    Case,
    Keywords,
    Question,
    Rival,
    Trial,
    always,
    by_the_judge,
    definition,
)
from meldpath.solvers.choice import HAVE_NATIVE

PLAIN = Keywords(self_drawn=False, riichi=False, seat="2z", round="1z", indicators=(), extra=())
FIGURES = "points", "han", "fu", "payments"


class _OnlyRiichi:
    """What `verify` needs to know of each backend: there is no rule to vary."""

    HONOURED: frozenset[str] = frozenset()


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


def judge_score(trial: Trial) -> str | None:
    """Readings can tie, so the yaku and the reading are not compared."""
    if isinstance(trial.actual, mahjong.Score) and not trial.variant:
        fault = next(_flaws(trial.actual, *trial.args), None)
        if fault or trial.expected is True:  # True stands for no expected answer.
            return fault
    elif trial.expected is True:
        return None
    expected, actual = figures_of(trial.expected), figures_of(trial.actual)
    for name in FIGURES:
        if name in expected and name in actual and not forms.equal(expected[name], actual[name]):
            return f"your answer has {name} {actual[name]}, but it should have {expected[name]}"
    return None


def _flaws(score: mahjong.Score, hand: Hand, tile: Any, situation: Keywords) -> Iterator[str]:
    """What can be seen to be wrong without scoring the hand again."""
    if fault := decomposition_fault(hand, score.reading):
        yield fault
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


def score_as_json(score: mahjong.Score | None) -> Any:
    return score and {name: getattr(score, name) for name in FIGURES}


def a_hand_to_aim(rng: Random, rules: Rules, varied: bool) -> Case:
    if rng.random() < 0.5:
        return Case("deal", (Hand(rng.sample([*TILES] * 4, 13)),))
    hand, tile, _ = random_win(rng, rng.choice(list(FAMILIES)))
    return Case("ready", (hand.discard(tile),))


def counted_aims(hand: Hand, *, rules: Rules) -> dict[str, int]:
    """The distances that can be had by counting. The judge asks for no others."""
    if hand.melds:
        return {}
    pairs = sorted(max(0, 2 - copies) for copies in hand.counts)
    orphans = [hand.counts[t] for t in ORPHANS]
    kokushi = orphans.count(0) + (max(orphans) < 2)
    return {"chiitoitsu": sum(pairs[:7]) - 1, "kokushi": kokushi - 1}


def judge_aims(trial: Trial) -> str | None:
    """An answer maps each name to a shanten, or to an Aim, whose reading must be that far away."""
    expected, actual = (
        {name: forms.whole(getattr(aim, "shanten", aim)) for name, aim in answer.items()}
        for answer in (trial.expected, trial.actual)
    )
    is_whole = isinstance(trial.expected, Aims) or trial.variant
    for name in (expected | actual) if is_whole else expected:
        if actual.get(name) != expected.get(name):
            return f"your answer has {actual.get(name)} for {name}, not {expected.get(name)}"
    held = every_tile(as_hand(trial.args[0]))
    for name, aim in trial.actual.items():
        if isinstance(aim, mahjong.Aim):
            target = Counter(t for group in aim.reading.groups for t in group.tiles)
            if (target - held).total() != aim.shanten + 1:
                return f"{aim.reading}, for {name}, is not at shanten {aim.shanten}"
    return None


QUESTIONS = [
    Question(
        mahjong.score,
        rules=RIICHI,
        make=a_win,
        read=read_a_win,
        judge=judge_score,
        shrinking=always(plainer_win),
        as_json=score_as_json,
        load_backend=lambda name: _OnlyRiichi(),
        # Without native code the model is the only backend, and so it has no rival.
        rivals=[Rival("cpsat", 60), by_the_judge(400)] if HAVE_NATIVE else [by_the_judge(400)],
    ),
    Question(
        mahjong.aims,
        rules=RIICHI,
        make=a_hand_to_aim,
        cases=20,
        omitted="Every hand had the default winds.",
        read=lambda item, rules: (whole_hand(item[0] if type(item) is tuple else item, [13, 14]),),
        judge=judge_aims,
        load_backend=lambda name: _OnlyRiichi(),
        rivals=[definition(4, counted_aims)],
    ),
]
