"""Damaged files give a dataset or a `DatasetError`, and nothing else."""

import random
from pathlib import Path

import numpy as np
import pytest

from mlknn_rw import DatasetError, read_dataset

FILES = Path(__file__).parent / "files"
SPARSE_ARFF = (
    "@relation 'r: -C -2'\n@attribute a numeric\n@attribute day date yyyy-MM-dd\n@attribute s string\n"
    "@attribute y {0,1}\n@attribute z {0,1}\n@data\n{0 1.5,1 2020-01-02,2 'a b',3 1}\n{2 c,4 1} {2}\n{}\n"
)
SEEDS = {
    **{file.name: file.read_bytes() for file in FILES.iterdir() if file.suffix not in ("", ".mat")},
    "sparse.arff": SPARSE_ARFF.encode(),
    "kinds.csv": b'day,took,mass,lands,place,tags\n25/03/24 1:30,1h 5m,"$1,250.5","a, b","[0.5, 1]",a;b\n'
    b"1/4/24 0:00,2:30,$3,b,[1.5 2],[{'name': 'a'}]\n",
    "extreme.txt": b"3 4 2\n0,1 0:1 3:2.5\n 1:1\n1 2:0.5\n",
    "european.csv": b'Title\r\n\r\na;b;y;z\r\n1,5;"x;\r\ny";1;0\r\n2,25;w;0;1\r\n',
}
PIECES = [
    *(bytes([byte]) for byte in b"\"',;\t|{}[]%#?@\\: \n\r\0\xff-."),
    *b"nan inf 1e999 99999999999999999999 -1 @data @attribute date string relational -C qid: {0,1}".split(),
    *(text.encode() for text in ("²", "٣", "\u2028", "\ufeff", "1_0")),
]
LABELS = [None, None, 1, 2, 3, "first:2", "genres", "tags", "labels"]


def damaged(content, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(content))
        lines = content.splitlines(keepends=True) or [b""]
        line = rng.randrange(len(lines))
        content = rng.choice(
            [
                content[:at] + rng.choice(PIECES) + content[at:],
                content[:at] + rng.choice(PIECES) + content[at + rng.randint(1, 4) :],
                content[:at] + content[at + rng.randint(1, 12) :],
                content[:at],
                b"".join(lines[:line] + lines[line + 1 :]),
                b"".join([*lines[:line], rng.choice(lines), *lines[line:]]),
            ]
        )
    return content


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", sorted(SEEDS))
def test_a_damaged_file_is_read_or_refused(name, write):
    rng = random.Random(name)
    for _ in range(200):
        content = damaged(SEEDS[name], rng)
        try:
            data = read_dataset(
                write(name, content), rng.choice(LABELS), header=rng.choice([None, None, False])
            )
        except DatasetError as error:
            assert len(str(error).splitlines()) == 1, content
        else:
            assert data.X.shape[0] == len(data.Y) and np.isin(data.Y, [0, 1]).all(), content
