"""Shows a still picture in place of a widget whose kernel has gone.

A saved notebook keeps only a widget's id. After a restart JupyterLab finds no widget of that id,
and prints an error where it was. So a hidden output follows each widget, and a style sheet swaps
the two while the widget has drawn nothing. Other front ends go on hiding it.
"""

from typing import Any

MARK = "meldpath-understudy"
_ADVICE = "This is a still picture. Run the cell for the widget; if none comes, reload the page."

_OUTPUT = ".jp-OutputArea-child"
_LOST_WIDGET = f"{_OUTPUT}:not(:has(.meldpath, img))"  # It shows neither itself nor a picture.
_STYLE = f"""
{_LOST_WIDGET}:has(+ {_OUTPUT} .{MARK}) {{ display: none; }}
{_LOST_WIDGET} + {_OUTPUT} .{MARK} {{ display: block !important; }}
"""


def display_with_understudy(data: dict[str, Any]) -> None:
    """`data` is a widget's output, with its still picture as HTML."""
    from IPython.display import publish_display_data

    hidden = f'<div class="{MARK}" style="display:none">{data["text/html"]}<p>{_ADVICE}</p></div>'
    understudy = {"text/html": f"<style>{_STYLE}</style>{hidden}", "text/plain": ""}
    publish_display_data(data)  # type: ignore[no-untyped-call]
    publish_display_data(understudy)  # type: ignore[no-untyped-call]
