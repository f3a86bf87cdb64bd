"""HTML for a notebook. It sets no colours, so that it follows the page's theme."""

import base64
import re
from collections.abc import Iterable

from meldpath.drawing.svg import escape

_PICTURE = re.compile(r"<svg xmlns=.*?</svg>", re.DOTALL)
_SMALLEST_SCALE = 0.75  # In a narrower window a picture scrolls, or its labels could not be read.


class Markup(str):
    """HTML or SVG that we made. Any other value is shown as text."""

    __slots__ = ()


def shown(value: object) -> str:
    return value if isinstance(value, Markup) else escape(value)


def image(svg: str) -> Markup:
    """One of our pictures as an <img>. Jupyter strips inline SVG from a notebook that it does not
    trust, such as one saved half run, but keeps an image.
    """
    return Markup(f'<div style="overflow-x:auto">{_img(svg)}</div>')


def _img(svg: str) -> str:
    attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', svg[: svg.index(">")]))
    source = base64.b64encode(svg.encode()).decode()
    least = round(_SMALLEST_SCALE * float(attributes["width"]))
    alt = attributes["aria-label"]  # It has been escaped already.
    style = f"max-width:100%;min-width:{least}px"
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{alt}" style="{style}"/>'


def preformatted(value: object) -> Markup:
    return Markup(f'<pre style="margin:0;white-space:pre-wrap">{escape(value)}</pre>')


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    def line(kind: str, cells: Iterable[object]) -> str:
        inner = "".join(f'<{kind} style="text-align:left">{shown(cell)}</{kind}>' for cell in cells)
        return f"<tr>{inner}</tr>"

    body = "".join(line("td", row) for row in rows)
    return _block(f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>")


def captioned(caption: str, markup: str) -> str:
    return _block(f"<p>{escape(caption)}</p>{markup}")


def _block(markup: str) -> str:
    """Its pictures become images, it scrolls if it is too wide, and MathJax does not read a
    user's dollar signs in it as mathematics.
    """
    markup = _PICTURE.sub(lambda picture: _img(picture[0]), markup)
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{markup}</div>'
