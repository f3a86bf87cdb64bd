"""Shows a still picture, and says how to get the widget, wherever a widget cannot be live.

The picture is in the widget's own output, for a notebook that is only stored, or not trusted.
But if a trusted notebook is reloaded after a restart, JupyterLab finds no widget with the saved id,
and prints an error instead. So a hidden output follows each widget, and a style sheet swaps the two
while the widget has drawn nothing. Other front ends go on hiding it.
"""

from typing import Any

MARK = "meldpath-understudy"
HOW_TO_INSTALL = (
    "Run %pip install anywidget in a cell. Then save the notebook, reload the page, and in the "
    "Run menu choose Run All Cells."
)
_HOW_TO_RUN = (
    "In the Run menu, choose Run All Cells. If the picture stays, save the notebook, reload the "
    "page, and do that again."
)

_OUTPUT = ".jp-OutputArea-child"
_LOST_WIDGET = f"{_OUTPUT}:not(:has(.meldpath, img))"  # It shows neither itself nor a picture.
_STYLE = f"""
{_LOST_WIDGET}:has(+ {_OUTPUT} .{MARK}) {{ display: none; }}
{_LOST_WIDGET} + {_OUTPUT} .{MARK} {{ display: block !important; }}
"""


def display_with_understudy(data: dict[str, Any]) -> None:
    """`data` is an output with a still picture as HTML; and with its widget, if there is one."""
    from IPython.display import publish_display_data

    has_widget = "application/vnd.jupyter.widget-view+json" in data
    advice = _HOW_TO_RUN if has_widget else HOW_TO_INSTALL
    still = f"<p><b>This is a still picture of a widget.</b> {advice}</p>{data['text/html']}"
    outputs = [data | {"text/html": still}]
    if has_widget:
        hidden = f'<div class="{MARK}" style="display:none">{still}</div>'
        outputs.append({"text/html": f"<style>{_STYLE}</style>{hidden}", "text/plain": ""})
    for output in outputs:
        publish_display_data(output)  # type: ignore[no-untyped-call]
