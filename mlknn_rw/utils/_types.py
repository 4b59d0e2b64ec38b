"""Names for the array types used in annotations."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# A dense array or a scipy CSR matrix; scipy ships no types for the latter.
Matrix: TypeAlias = Any
