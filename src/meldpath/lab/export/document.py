"""A whole LaTeX document. Each row of mathematics is a paragraph, which TeX breaks into lines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from meldpath.lab.latex import model_rows
from meldpath.lab.notation import LATEX
from meldpath.lab.parts import Model
from meldpath.lab.writer import Writer

_LINES_IN_A_PARAGRAPH = 100  # TeX holds a whole paragraph in memory, and a table can be huge.

_CLASS = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath}
\newcommand\row[1]{\hangindent=2em $#1$\par}
\newcommand\more[1]{\hangindent=2em \hspace*{2em}$#1$\par}"""

_FONTS = r"""\usepackage{iftex}
\RequireLuaTeX
% Each character comes from the first of these fonts that is installed and has it.
% One that none of them has is an error: add the name of a font that has it.
\tracinglostchars=3
\directlua{
  local installed = {}
  for _, name in ipairs{"DejaVu Serif", "DejaVu Sans", "Times New Roman", "Noto Serif CJK SC",
      "Noto Sans CJK SC", "FandolSong", "WenQuanYi Micro Hei", "Songti SC", "SimSun"} do
    if luaotfload.aux.resolve_fontname(name) then table.insert(installed, name .. ":") end
  end
  luaotfload.add_fallback("installed", installed)}
\DeclareFontFamily{TU}{names}{}
\DeclareFontShape{TU}{names}{m}{n}{<-> "[lmroman10-regular]:fallback=installed"}{}
\renewcommand\rmdefault{names}"""


def write(model: Model, heading: str) -> Iterator[str]:
    notation = replace(LATEX, name=_breakable, gap=r"\allowbreak ", line_break="\n")
    rows = model_rows(Writer(model, notation, short=False), heading)
    if all(row.isascii() for row in rows):
        yield from ("% Compile this with pdflatex or lualatex.", _CLASS)
    else:
        yield "% !TeX program = lualatex"
        yield from ("% Compile this with lualatex: some names are not in ASCII.", _CLASS, _FONTS)
    yield r"\begin{document}\raggedright"
    for row in rows:
        lines = row.splitlines()
        for start in range(0, len(lines), _LINES_IN_A_PARAGRAPH):
            command = r"\more" if start else r"\row"
            yield command + "{{}" + "\n".join(lines[start : start + _LINES_IN_A_PARAGRAPH]) + "{}}"
    yield r"\end{document}"


def _breakable(name: str) -> str:
    """A long name may break after a space, or after 20 characters without one."""
    return r"\allowbreak".join(map(LATEX.name, re.findall(r"[^ ]{1,20} ?| ", name)))
