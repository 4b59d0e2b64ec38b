"""The invented table in format_1.model, with every kind of column. That file must never be made again.

It was written by `train(table(), target="f_micro", **READING).save(PATH)`.
"""

from pathlib import Path

import pandas as pd

PATH = Path(__file__).with_suffix(".model")
READING = {
    "labels": "tags",
    "groups": "buyer",
    "unknown": "mask",
    "kinds": {"note": "text", "extras": "tags"},
}
_MADE_OF = [("oak", "wood"), ("iron", "metal"), ("oak and iron", "metal, wood"), ("wool", "cloth")]


def table(seed=0):
    rows = [
        {
            "note": f"a {['chair', 'bench', 'stool'][n % 3]} made of {_MADE_OF[n % 4][0]}",
            "price": None if n == 5 else 10 + n * 37 % 23 + seed / 4,
            "shop": ["north", "south", "café"][n % 3],
            "sold": f"2024-03-{1 + n * 5 % 28:02}",
            "wait": f"{1 + n % 3}:{n * 7 % 60:02}:00",
            "extras": ["box", "box, card", "card"][n % 3],
            "shape": [n % 5 / 4, n % 7 / 8, 0.5],
            "buyer": f"buyer {n // 2}",
            "tags": None if n == 1 else _MADE_OF[n % 4][1],
        }
        for n in range(48)
    ]
    return pd.DataFrame(rows)
