"""`score` over JSON lines: each object is a win, with its situation."""

import json
from typing import Any

from meldpath.core.errors import InputError, quoted
from meldpath.core.tiles import spell
from meldpath.crosscheck.formats.json_lines import JsonLines, _value
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.questions.scoring import PLAIN, read_a_win

_FROM_THE_HAND = "counts", "melds", "reds"  # They spare a program the reading of its text.


class ScoreLines(JsonLines):
    when_malformed = 'is not a JSON value, such as null, 8000 or {"points": 8000, "han": 5}'

    def _object(self, args: Args) -> dict[str, Any]:
        hand, tile, situation = args
        return {
            "hand": str(hand),
            "counts": hand.counts,
            "melds": [{"tiles": spell(m.tiles), "concealed": m.concealed} for m in hand.melds],
            "reds": len(hand.reds),
            "tile": str(tile),
            **situation,
        }

    def _item(self, text: str) -> Any:
        given = _value(text)
        if not isinstance(given, dict) or not {"hand", "tile"} <= given.keys():
            raise InputError(f'expected a JSON object with "hand" and "tile", not {quoted(text)}')
        keys = "hand", *_FROM_THE_HAND, "tile", *PLAIN
        for key in given:
            if key not in (*keys, "expected"):
                raise InputError(f"score takes {', '.join(keys)}; not {quoted(key)}")
        situation = {key: given[key] for key in PLAIN if key in given}
        win = read_a_win((given["hand"], given["tile"], situation), self.rules)
        implied = json.loads(json.dumps(self._object(win)))
        for key in _FROM_THE_HAND:
            if given.get(key, implied[key]) != implied[key]:
                raise InputError(f'"{key}" does not agree with "hand"; mend it, or leave it out')
        return win
