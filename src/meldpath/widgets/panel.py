"""What the widgets share. Python holds the state and draws; the page only reports clicks."""

from pathlib import Path
from typing import Any

from meldpath.core.errors import InputError, SolveTimeout
from meldpath.drawing.html import image
from meldpath.drawing.svg import escape, tag
from meldpath.widgets.understudy import HOW_TO_INSTALL, display_with_understudy

try:
    import anywidget
    import traitlets
except ImportError as error:
    raise ImportError(f"the widgets need anywidget. {HOW_TO_INSTALL}") from error


class Panel(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    """The line of words above the picture."""
    _picture: str  # An SVG, for a notebook that is read without a kernel.

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._receive)

    def _receive(self, widget: object, content: dict[str, str], buffers: object) -> None:
        self.send("heard")  # The page warns its user when this does not come.
        try:
            self._act(content["action"], content.get("value", ""))
        except (InputError, SolveTimeout) as error:
            self.message = str(error)

    def _act(self, action: str, value: str) -> None:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/html": image(self._picture), "text/plain": self.message}, metadata

    def _ipython_display_(self) -> None:
        display_with_understudy(self._repr_mimebundle_()[0])


def button(action: str, label: str, value: object = "", content: str = "", **more: str) -> str:
    """`content` is markup to show in place of the label."""
    shown = content or escape(label)
    return tag("button", shown, data_action=action, data_value=value, aria_label=label, **more)


def row(*parts: str, felt: bool = False) -> str:
    classes = "row felt" if felt else "row"
    return f'<div class="{classes}">{"".join(parts)}</div>'
