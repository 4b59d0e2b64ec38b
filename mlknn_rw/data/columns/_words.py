"""Splits text into the pieces that are counted."""

import re
from collections.abc import Sequence
from itertools import pairwise
from unicodedata import normalize

import regex

# The scripts that put no spaces between words.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_RUN = regex.compile(rf"[[{_UNSPACED}]&&\w]+", regex.V1)
# Unlike that of `re`, this \w includes vowel signs. One Korean syllable can be a word.
_WORD = regex.compile(r"\w\w+|\p{Hangul}")
_ASCII_WORD = re.compile(r"\w\w+", re.ASCII)
_CHARACTER = regex.compile(r"\X")
_CHARACTERS_IN_A_WORD = 2
_SHORTEST_SEQUENCE = 20


def words(text: str) -> list[str]:
    """Words of two or more characters, in lower case. A script without spaces gives characters and pairs."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    text = normalize("NFKC", text).lower()
    unspaced = [piece for run in _RUN.findall(text) for piece in characters(run)]
    return _WORD.findall(_RUN.sub(" ", text) if unspaced else text) + unspaced


def characters(text: str) -> list[str]:
    """Each character, and each pair of neighbours."""
    singles = list(text) if text.isascii() else _CHARACTER.findall(text)
    return singles + list(map("".join, pairwise(singles)))


def count_words(text: str) -> float:
    """How many words a reader would see. A number is none."""
    unspaced = 0
    if not text.isascii():
        text = normalize("NFKC", text)
        unspaced, text = sum(map(len, _RUN.findall(text))), _RUN.sub(" ", text)
    return sum(any(map(str.isalpha, piece)) for piece in text.split()) + unspaced / _CHARACTERS_IN_A_WORD


def are_sequences(cells: Sequence[str]) -> bool:
    """Whether the cells are long strings with no spaces, such as proteins or SMILES, which have no words."""
    present = list(filter(None, cells))
    is_long = sum(map(len, present)) > _SHORTEST_SEQUENCE * len(present)
    return is_long and 10 * sum(" " in cell or not cell.isascii() for cell in present) < len(present)
