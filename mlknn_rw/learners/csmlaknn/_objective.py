"""The smoothed F of one label, and its gradient: eq. 8-18 of the CS-MLAkNN paper.

Eq. 8 gives TP in two forms, |X⁺| - Σφ(r) and Σφ(1/r), which are unequal: 1 - φ(r) = φ(1/r) only at r = 1.
Eq. 15 differentiates the second. We use the first, so TP' = -FN' takes the place of eq. 15.

Eq. 18 is the derivative of r by feature weights, and does not fit the row weights of eq. 5. From eq. 5 and
11, r falls in proportion to the weight of x's nearest row of its own class, and grows with the other's.
"""

import numpy as np

from mlknn_rw.utils._compile import inline_kernel, inner_kernel
from mlknn_rw.utils._types import Array

_EPSILON = 1e-12  # added to a distance, so that duplicates have a ratio


@inner_kernel
def soft_errors(classes: Array, squared: Array, beta: float, errors: Array) -> None:
    """Write each row's e(x) into `errors`, from its `squared` distances to class 0 and class 1.

    Those are replaced by r's derivatives by the logs of the distances to its own class and to the other.
    """
    first, second = squared[0], squared[1]
    for i in range(len(classes)):
        negative, positive = np.sqrt(first[i]), np.sqrt(second[i])
        same = positive if classes[i] else negative
        other = negative if classes[i] else positive
        inverse = 1 / (other + _EPSILON)
        errors[i] = ratio = (same + _EPSILON) * inverse  # r of eq. 11
        first[i], second[i] = same * inverse, -ratio * other * inverse  # in place of eq. 18
    for i in range(len(classes)):
        errors[i] = _sigmoid(beta * (errors[i] - 1))  # e of eq. 11


@inner_kernel
def smoothed_f(
    members: Array,
    n_negatives: int,
    beta: float,
    errors: Array,
    ratio_derivatives: Array,
    nearest: Array,
    gradient: Array,
) -> float:
    """F, with its derivative by the log of each weight in `gradient`. `members` lists the negatives first."""
    negatives, positives = members[:n_negatives], members[n_negatives:]
    fn = fp = 0.0
    for i in positives:
        fn += errors[i]  # eq. 9
    for i in negatives:
        fp += errors[i]  # eq. 10
    tp = len(positives) - fn  # eq. 8, in its first form
    total = len(positives) + tp + fp  # 2·TP + FP + FN
    for j in range(len(gradient)):
        gradient[j] = 0.0
    for c in range(2):
        by_error = 2 * (len(positives) + fp if c else tp) / total**2  # eq. 14: -∂F/∂FN, or -∂F/∂FP
        same, other = nearest[c], nearest[1 - c]
        for i in positives if c else negatives:
            by_ratio = by_error * beta * errors[i] * (1 - errors[i])  # φ' of eq. 16 and 17
            gradient[same[i]] += by_ratio * ratio_derivatives[0, i]
            gradient[other[i]] += by_ratio * ratio_derivatives[1, i]
    return 2 * tp / total  # this label's term of eq. 12


@inline_kernel
def _sigmoid(x: float) -> float:
    """1 / (1 + exp(-x)), to 12 digits where it is not flat. Unlike the library's exp, it vectorises."""
    x = min(max(x, -64.0), 64.0) / 256
    square = x * x
    even, odd = 1 + square * (3 / 28 + square * (1 / 1680)), x * (1 / 2 + square * (1 / 84))
    top, bottom = even + odd, even - odd  # Padé's approximant of exp(x)
    for _ in range(8):
        top, bottom = top * top, bottom * bottom
    return top / (top + bottom)
