"""A text as LaTeX, and how wide it will be."""

import re
import unicodedata

_GREEK = {
    letter: "$\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda") + "$"
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_SYMBOLS = {
    **{"±": "pm", "×": "times", "·": "cdot", "•": "bullet", "◦": "circ", "†": "dagger", "‡": "ddagger"},
    **{"↑": "uparrow", "↓": "downarrow", "→": "to", "≤": "leq", "≥": "geq", "≈": "approx", "≠": "neq"},
    **{"Δ": "Delta", "Σ": "Sigma", "√": "surd", "∞": "infty"},
}
_ESCAPES = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # or a row's end would take them as options
    **{character: f"$\\{name}$" for character, name in _SYMBOLS.items()},
    **_GREEK,
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "²": "$^2$",
    "−": "$-$",
    "’": "'",
}
# In ems of Computer Modern, which is wider than the journals' fonts.
_WIDTHS = {
    **dict.fromkeys("ijl.,:;!'’[]|·", 0.28),
    **dict.fromkeys(" -fI", 0.35),
    **dict.fromkeys("()rst", 0.4),
    **dict.fromkeys("0123456789acegoz/•◦†‡↑↓", 0.5),
    **dict.fromkeys("bdhknpquvxy", 0.56),
    **dict.fromkeys("mMW%", 0.95),
}
_OTHER_WIDTH, _BOLD = 0.78, 1.16
_THIN_SPACE = re.compile(r"(?<=[\d)]) (?=[±•◦])|(?<=±) ")
SIZES = {9: 1.03, 8: 1.07, 7: 1.14}  # in points, with how much wider that design is drawn


def escape(text: str) -> str:
    text = "".join(_ESCAPES.get(c, c) for c in _THIN_SPACE.sub("\0", " ".join(text.split())))
    return re.sub(r"^-(?=\d)", "$-$", text.replace("\0", r"\,"))


def points(text: str, size: int, bold: bool = False) -> float:
    ems = sum(_WIDTHS.get(character, _OTHER_WIDTH) for character in text)
    return (ems - 0.18 * len(_THIN_SPACE.findall(text))) * size * SIZES[size] * (_BOLD if bold else 1)


def wrap(text: str, size: int, width: float) -> list[str]:
    """Lines no wider than `width`, unless a word is."""
    lines = [""]
    for word in text.split():
        if lines[-1] and points(f"{lines[-1]} {word}", size) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines
