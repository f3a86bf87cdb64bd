"""HTML for a notebook. It sets no colours, so that it follows the page's theme."""

import base64
import re
from collections.abc import Iterable

from meldpath.drawing.svg import escape


class Markup(str):
    """HTML or SVG that we made. Any other value is shown as text."""

    __slots__ = ()


def shown(value: object) -> str:
    return value if isinstance(value, Markup) else escape(value)


def image(svg: str) -> Markup:
    """One of our pictures as an <img>. Jupyter strips inline SVG from a notebook that it does not
    trust, such as one saved half run, but keeps an image.
    """
    source = base64.b64encode(svg.encode()).decode()
    label = re.search(r'aria-label="([^"]*)"', svg)  # It has been escaped already.
    alt = label[1] if label else ""
    return Markup(f'<img src="data:image/svg+xml;base64,{source}" alt="{alt}">')


def preformatted(value: object) -> Markup:
    return Markup(f'<pre style="margin:0;white-space:pre-wrap">{escape(value)}</pre>')


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    def line(kind: str, cells: Iterable[object]) -> str:
        inner = "".join(f'<{kind} style="text-align:left">{shown(cell)}</{kind}>' for cell in cells)
        return f"<tr>{inner}</tr>"

    body = "".join(line("td", row) for row in rows)
    return _plain(f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>")


def captioned(caption: str, markup: str) -> str:
    return _plain(f"<p>{escape(caption)}</p>{markup}")


def _plain(markup: str) -> str:
    """Keeps MathJax from reading a user's dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'
