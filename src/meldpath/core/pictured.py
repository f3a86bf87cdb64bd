"""Lets a value that draws itself be seen in any notebook."""


class Pictured:
    """Jupyter hides SVG in a notebook that it does not trust, so the picture is also an image."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import image

        return image(self._repr_svg_())
