"""The few SVG elements that the pictures are made of.

A picture lies on its own felt, so that it reads the same on a light page and a dark one. Nothing
is told by colour alone.
"""

import html
import re

FELT, LINES, CHALK = "#1d4a3c", "#3d6d5d", "#f2f5ef"
IVORY, INK, ACCENT = "#fffdf4", "#1b1b1b", "#ffb000"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: object) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", str(text)))


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. An underscore in an attribute's name becomes a hyphen."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(round(v, 2) if isinstance(v, float) else v)}"'
        for key, v in attributes.items()
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def text(x: float, y: float, words: object, size: float = 12, **style: object) -> str:
    """Centred on (x, y), and in chalk, unless the style says otherwise."""
    style = {"fill": CHALK, **style}
    return tag("text", escape(words) or " ", x=x, y=y + 0.35 * size, font_size=size, **style)


def note(x: float, y: float, words: str) -> str:
    return text(x, y, words, text_anchor="start")


def stroke(d: str, colour: str, width: float, **style: object) -> str:
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width, **style)


def moved(x: float, y: float, content: str, scale: float = 1) -> str:
    scaled = f" scale({scale:g})" if scale != 1 else ""
    return tag("g", content, transform=f"translate({x:g} {y:g}){scaled}")


def picture(width: float, height: float, content: str, alt: str) -> str:
    felt = tag("rect", width=width, height=height, rx=8, fill=FELT)
    return tag(
        "svg",
        tag("title", escape(alt)) + felt + content,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        aria_label=alt,
        style="max-width:100%;height:auto",
        font_family="sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
