import pickle

import pytest

from meldpath import InputError
from meldpath.core.tiles import ByTile
from meldpath.crosscheck import decomposition_fault
from meldpath.mahjong import MCR, TAIWANESE, Decomposition, Group, Hand, Rules, Tile

SIXTEEN = "123456789m123p45s11z"


def test_rules_widen_what_a_hand_takes_and_never_narrow_it():
    with pytest.raises(InputError, match="size=17"):
        Hand(SIXTEEN)
    with pytest.raises(InputError, match="fifth_copy"):
        Hand("11111m")
    wide = Hand.parse(SIXTEEN, rules=TAIWANESE)
    assert Hand(wide) == wide == Hand.from_counts(wide.counts, rules=TAIWANESE)
    assert wide.draw("3s", rules=TAIWANESE).discard("3s") == wide
    assert Hand("1111m").draw("1m", rules=Rules(fifth_copy=True)).counts[0] == 5
    assert Hand("2345m", rules=Rules(size=2, tiles="1z")) == Hand("2345m")


@pytest.mark.parametrize(
    ("text", "rules", "tile"),
    [
        (SIXTEEN, TAIWANESE, "3s"),
        ("1z [123m] [456m] [789m] [123p] [999s]", TAIWANESE, "1z"),
        ("11111m23p", Rules(fifth_copy=True), "4p"),
        ("11111m23p", Rules(fifth_copy=True), "1m"),
        ("1123m [111m]", Rules(count_melded=False), "4m"),
    ],
)
def test_a_hand_under_any_rules_survives_repr_draw_and_discard(text, rules, tile):
    hand = Hand(text, rules=rules)
    drawn = hand.draw(tile)
    assert sorted(drawn.tiles) == sorted([*hand.tiles, Tile(tile)])
    assert drawn.discard(tile) == hand
    for value in hand, drawn:
        assert eval(repr(value), {"Hand": Hand}) == value


def test_a_draw_is_refused_for_a_fifth_copy_and_on_a_full_hand():
    with pytest.raises(InputError, match="fifth copy of 1m"):
        Hand("1234m [111m]").draw("1m")
    with pytest.raises(InputError, match="cannot have 18 tiles"):
        Hand(SIXTEEN, rules=TAIWANESE).draw("3s").draw("3s")


MARKED = "340m05p [055s] {7777z} [1111z]"


def marks(hand):
    return " ".join(map(str, hand.reds)), [(len(m.reds), m.concealed) for m in hand.melds]


@pytest.mark.parametrize(
    "copy",
    [
        Hand,
        lambda hand: eval(repr(hand)),
        lambda hand: pickle.loads(pickle.dumps(hand)),
        lambda hand: Hand(hand.to_text("unicode")),
        lambda hand: Hand(hand.to_text("chinese")),
        lambda hand: hand.discard("5p").draw("5p"),
        lambda hand: hand.discard("0m").draw("5mr"),
    ],
)
def test_red_fives_and_concealed_kans_survive(copy):
    assert marks(copy(Hand(MARKED))) == ("5m 5p 5s", [(1, False), (0, False), (0, True)])


def test_a_picture_shows_red_fives_and_concealed_kans():
    picture = Hand(MARKED)._repr_svg_()
    assert (picture.count(">red 5"), picture.count(">concealed<")) == (3, 1)


def test_equality_is_by_shape():
    plain = Hand("345m55p [555s] [7777z] [1111z]")
    assert (Hand(MARKED), hash(Hand(MARKED))) == (plain, hash(plain))


def test_a_discard_keeps_a_red_five_while_it_can():
    assert str(Hand("05p").discard("5p")) == "0p"
    assert str(Hand("05p").discard("0p")) == "5p"
    assert str(Hand("0p1z [406p]").discard(Tile("5p"))) == "1z [406p]"
    with pytest.raises(InputError, match="no concealed red 5p"):
        Hand("55p [406p]").discard("0p")


def test_hands_sort_by_their_tiles_and_then_their_melds():
    ordered = list(map(Hand, ["1m", "1m [123p]", "11m", "19m", "2m", "55z"]))
    assert sorted(ordered[3:] + ordered[:3]) == ordered
    assert ordered[0] <= ordered[0] < ordered[1]


def test_a_dict_by_tile_answers_to_text_in_every_way():
    values = ByTile({Tile("1m"): 7})
    assert (values["1m"], values.get("1m"), "1m" in values) == (7, 7, True)
    assert (values.get("2m", 0), values.get("junk"), "junk" in values) == (0, None, False)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("size", 13, r"3n\+2"),
        ("size", 131, "128"),
        ("tiles", "", "at least one"),
        ("jokers", "8z", "jokers: "),
        ("jokers", 7, "jokers: "),
    ],
)
def test_bad_rules(field, value, words):
    with pytest.raises(InputError, match=words):
        Rules(**{field: value})


def test_any_spelling_gives_the_same_rules():
    assert Rules(jokers="中 5m 5m") == Rules(jokers=[Tile("7z"), "5m"]) == Rules(jokers="5m7z")
    assert Rules(jokers=None, tiles=None) == Rules()


def reading(form, text, jokers=()):
    groups = [Group(kind, Tile(tile)) for kind, tile in map(str.split, text.split(","))]
    return Decomposition(form, groups, map(Tile, jokers))


def test_a_reading_keeps_its_jokers_and_opens_without_them():
    found = reading("standard", "chow 1m, pair 5z", ["1m"])
    assert pickle.loads(pickle.dumps(found)).jokers == (Tile("1m"),)
    assert found._repr_svg_().count(">joker<") == 1
    older = Decomposition.__new__(Decomposition)
    older.__setstate__([found.form, found.groups])
    assert (older, older.jokers) == (found, ())


SINGLES = ",".join(f"single {tile}" for tile in Hand("147m258p36s123457z").tiles)


@pytest.mark.parametrize(
    ("hand", "rules", "wrong", "words"),
    [
        ("23m557z", Rules(), reading("standard", "chow 1m, pair 5z"), "each tile"),
        ("23m557z", Rules(jokers="7z"), reading("standard", "pung 2m, pair 5z"), "each tile"),
        ("23m557z", Rules(jokers="7z"), reading("standard", "chow 1m, pair 5z", ["4m"]), "not 4m"),
        (
            "23m557z",
            Rules(jokers="7z", tiles="234m57z"),
            reading("standard", "chow 1m, pair 5z"),
            "not in the set",
        ),
        (
            "147m147p369s11z",
            MCR,
            reading("knitted_straight", "knit 1m, knit 1p, knit 3s, pair 1z"),
            "different suit",
        ),
        ("147m258p36s123457z", Rules(), reading("honours_and_knitted", SINGLES), "rules"),
        (
            "147m258p35s123457z",
            MCR,
            reading("honours_and_knitted", SINGLES.replace("6s", "5s")),
            "one knit",
        ),
    ],
)
def test_the_referee_knows_jokers_and_knits(hand, rules, wrong, words):
    assert words in decomposition_fault(hand, wrong, rules=rules)
