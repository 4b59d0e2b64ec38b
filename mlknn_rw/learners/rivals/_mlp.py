"""scikit-learn's multilayer perceptron, stopped by a loss that suits many labels."""

from copy import deepcopy
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.utils import check_random_state

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._copies import find_copies
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SEED, SEQUENCE, count, number
from mlknn_rw.utils._types import Array, Matrix

_HELD_OUT = 0.1
_PATIENCE = 5  # epochs
_STEPS_IN_AN_EPOCH = 15  # so that small sets get enough steps, and large ones not too many
_SMALLEST_BATCH = 16


def _log_loss(probabilities: Array, Y: Array) -> float:
    return float(-np.log(np.where(Y == 1, probabilities, 1 - probabilities).clip(1e-7)).mean())


def _split(n_rows: int, groups: Array | None, random: np.random.RandomState) -> tuple[Array, Array]:
    """The rows of a random tenth of the groups, or of one if they are few, and the other rows."""
    numbers = np.arange(n_rows) if groups is None else np.unique(groups, return_inverse=True)[1]
    places = np.argsort(random.permutation(numbers.max() + 1))[numbers]
    order = np.argsort(places, kind="stable")
    held_out = places[order] < max(int(_HELD_OUT * (numbers.max() + 1)), groups is not None)
    return order[held_out], order[~held_out]


@own
class MLP(MultiLabelClassifier):
    """One hidden layer of ReLUs and a sigmoid for each label, trained by Adam.

    It keeps the epoch with the lowest log loss on a tenth of the training rows, or of their groups.
    scikit-learn's own early stopping watches subset accuracy, which with many labels stays at 0. The
    features are not scaled.

    Parameters
    ----------
    n_hidden : int, default=256
        The hidden units.
    alpha : float, default=0.0001
        The L2 penalty, as in `MLPClassifier`.
    learning_rate : float, default=0.01
        Of Adam.
    max_epochs : int, default=200
        It stops sooner, after five epochs without a gain.
    random_state : int, RandomState or None, default=None
        Seeds the held-out rows, the weights and the batches.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. They become indicators.

    Attributes
    ----------
    network_ : MLPClassifier
        As it was after the best epoch.
    validation_losses_ : list of float
        After each epoch.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Nam, Kim, Loza Mencía, Gurevych and Fürnkranz, "Large-scale multi-label text classification: revisiting
    neural networks", 2014.

    Examples
    --------
    >>> X, Y = [[-1.0]] * 20 + [[1.0]] * 20, [[1, 0]] * 20 + [[0, 1]] * 20
    >>> MLP(max_epochs=20, random_state=0).fit(X, Y).predict([[-0.9]]).tolist()
    [[1, 0]]
    """

    _constraints = {
        "n_hidden": count(),
        "alpha": number(),
        "learning_rate": POSITIVE,
        "max_epochs": count(),
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        n_hidden: int = 256,
        *,
        alpha: float = 0.0001,
        learning_rate: float = 0.01,
        max_epochs: int = 200,
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.n_hidden = n_hidden
        self.alpha = alpha
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, Y: Array, groups: Array | None = None) -> None:
        random = np.random.RandomState(check_random_state(self.random_state).randint(2**31 - 1))
        held_out, train = _split(len(Y), find_copies(X, groups).groups, random)
        held_out = held_out if len(held_out) else train
        self._n_labels = Y.shape[1]
        Y = np.repeat(Y, 2, axis=1) if self._n_labels == 1 else Y  # or it is taken for a vector of classes
        X = X.astype(np.float32)
        network = MLPClassifier(
            (self.n_hidden,),
            alpha=self.alpha,
            learning_rate_init=self.learning_rate,
            batch_size=min(len(train), max(_SMALLEST_BATCH, len(train) // _STEPS_IN_AN_EPOCH)),
            random_state=random,
        )
        self.validation_losses_: list[float] = []
        for epoch in range(self.max_epochs):
            network.partial_fit(X[train], Y[train], classes=np.arange(Y.shape[1]))
            self.validation_losses_.append(_log_loss(network.predict_proba(X[held_out]), Y[held_out]))
            best = np.argmin(self.validation_losses_)
            if best == epoch:
                self.network_ = deepcopy(network)
            elif epoch - best >= _PATIENCE:
                break

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores = self.network_.predict_proba(X)[:, : self._n_labels].astype(np.float64)
        return scores, scores > 0.5
