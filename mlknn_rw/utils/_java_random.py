"""Java's random generator, which Mulan's folds and label subsets come from."""

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


class JavaRandom:
    """Gives the same draws as `java.util.Random(seed)`."""

    def __init__(self, seed: int) -> None:
        self._state = (int(seed) ^ _MULTIPLIER) & _MASK

    def _next_31_bits(self) -> int:
        self._state = (self._state * _MULTIPLIER + 11) & _MASK
        return self._state >> 17

    def below(self, bound: int) -> int:
        """`nextInt(bound)`."""
        bits = self._next_31_bits()
        if bound & (bound - 1) == 0:
            return (bound * bits) >> 31
        while bits - bits % bound + bound - 1 >= 1 << 31:
            bits = self._next_31_bits()
        return bits % bound
