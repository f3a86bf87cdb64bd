"""The 34 mahjong tiles, drawn from shapes so that no special font is needed."""

from meldpath.drawing.svg import ACCENT, INK, IVORY, moved, stroke, tag, text

WIDTH, HEIGHT = 38, 58
RED, GREEN, BLUE = "#b3261e", "#0b6b3a", "#17418f"

# Brush strokes on a square of 20 units.
_NUMERALS = (
    "M2 10H18",
    "M5 6H15M2 15H18",
    "M4 4H16M6 10H14M2 16H18",
    "M3 5H17V16H3ZM8 5Q8 10 5.5 12M12 5V11H15",
    "M4 3H16M9 3L7 17M4 9.5H14V17M2 17H18",
    "M9.5 2L10.5 5M2 7H18M7.5 11L3.5 17M12.5 11L16.5 17",
    "M2 10L18 7M8 2V15Q8 17 10 17H17V14",
    "M8 5Q7 13 2 17M12 3Q13 13 18 17",
    "M3 7H13V15Q13 17 15 17H18V14M8 2Q8 13 2 18",
)
_MYRIAD = "M2 3H18M8 3Q8 13 2 18M7.5 8.5H15.5Q15.5 18 13 18L10.5 17"
_HONOURS = (
    ("M3 4H17M5 7H15V13H5ZM5 10H15M10 1V19M10 13Q7 17 2 18M10 13Q13 17 18 18", INK),
    ("M3 4H17M10 1V7M3 19V7H17V18L15 19M8 9.5V12M12 9.5V12M6 12H14M6 15H14M10 12V18", INK),
    ("M2 3H18M3.5 8H16.5V18H3.5ZM8 3V9Q8 12 5.5 13.5M12 3V13H16", INK),
    ("M7.5 2V18M2 8H7.5M2 16L7.5 13.5M12 2V16Q12 18 14 18H18V15M17.5 6L12 10", INK),
    ("M3 -1H17V21H3ZM6 2H14V18H6Z", BLUE),
    ("M5.5 2L4 7H18M10 1Q9 12 2 17M8 11H15Q13 17 6 19M8.5 12Q12 18 18 19M14 2L16 4", GREEN),
    ("M3 6H17V13H3ZM10 0V20", RED),
)
# Where the pips of each rank go: each pair of digits is a column and a row.
_CIRCLES = (
    "44",
    "41 47",
    "10 44 78",
    "11 71 17 77",
    "00 80 44 08 88",
    "10 70 14 74 18 78",
    "00 41 82 25 65 28 68",
    "20 60 23 63 26 66 29 69",
    "00 40 80 04 44 84 08 48 88",
)
_BAMBOOS = (
    "44",
    "41 47",
    "41 17 77",
    "11 71 17 77",
    "01 81 44 07 87",
    "01 41 81 07 47 87",
    "40 04 44 84 08 48 88",
    "01 31 61 91 07 37 67 97",
    "00 40 80 04 44 84 08 48 88",
)
_RADII = 13, 8, 6, 6.5, 5.5, 5.5, 4.4, 4.4, 4.4


def name(tile: int) -> str:
    return f"{tile % 9 + 1}{'mpsz'[tile // 9]}"


def face(tile: int) -> str:
    """One tile at the origin, with its name at the foot."""
    suit, rank = "mpsz"[tile // 9], tile % 9 + 1
    if suit == "m":
        top, bottom = stroke(_NUMERALS[rank - 1], INK, 2), stroke(_MYRIAD, RED, 2)
        marks = moved(9, 3, top) + moved(9, 24, bottom)
    elif suit == "p":
        marks = "".join(_circle(place, rank) for place in _CIRCLES[rank - 1].split())
    elif suit == "s":
        marks = "".join(_bamboo(place, rank) for place in _BAMBOOS[rank - 1].split())
    else:
        marks = moved(4.5, 9, stroke(*_HONOURS[rank - 1], 1.6), 1.45)
    body = tag("rect", width=WIDTH, height=HEIGHT, rx=5, fill=IVORY, stroke="#8c8672")
    return body + marks + text(WIDTH / 2, 51, name(tile), 9, fill="#4a4a4a")


def joker_mark() -> str:
    """Goes over a face: a frame, and the word on a tab that stands a little above it."""
    inside = {"x": 1, "y": 1, "width": WIDTH - 2, "height": HEIGHT - 2, "rx": 4}
    frame = tag("rect", **inside, fill="none", stroke=ACCENT, stroke_width=2.5)
    band = tag("rect", y=-6, width=WIDTH, height=11, rx=3, fill=ACCENT)
    return frame + band + text(WIDTH / 2, -1, "joker", 10, fill=INK, font_weight="bold")


def _centre(place: str) -> tuple[float, float]:
    column, row = map(int, place)
    return 9 + 2.5 * column, 10 + 3.4 * row


def _is_red(place: str, rank: int) -> bool:
    return place == "44" and rank in (3, 5, 9)


def _circle(place: str, rank: int) -> str:
    x, y = _centre(place)
    if rank == 8:  # Its rows run from 0 to 9, so half a row up centres them.
        y -= 1.7
    radius = _RADII[rank - 1]
    disc = tag("circle", cx=x, cy=y, r=radius, fill=RED if _is_red(place, rank) else BLUE)
    return disc + tag("circle", cx=x, cy=y, r=radius / 2, fill="none", stroke=IVORY)


def _bamboo(place: str, rank: int) -> str:
    stem_width: float
    x, y = _centre(place)
    if rank == 8:  # Likewise its columns.
        x -= 1.25
    if rank == 1:
        half, stem_width, knot_width = 14.0, 4, 3.4
    else:
        half = 4.5 if rank in (7, 9) else 7  # Those two have three rows.
        stem_width, knot_width = 2.8, 1.8
    colour = RED if _is_red(place, rank) else GREEN
    stem = f"M{x:g} {y - half:g}v{2 * half:g}"
    knots = "".join(f"M{x - 1.6:g} {y + at:g}h3.2" for at in (-half, 0, half))
    return stroke(stem, colour, stem_width) + stroke(knots, colour, knot_width)
