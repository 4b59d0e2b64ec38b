"""Gets groups and weights to the estimators that take them, also inside scikit-learn's meta-estimators."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_selection import SelectorMixin, VarianceThreshold
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold
from sklearn.model_selection._search import BaseSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.metadata_routing import get_routing_for_object

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._copies import Copies, row_hashes
from mlknn_rw.utils._ownership import call, tags_of
from mlknn_rw.utils._types import Array, Matrix

_CROSS_VALIDATING = (BaseSearchCV, CalibratedClassifierCV, LogisticRegressionCV)
_DEFAULT_FOLDS = 5  # scikit-learn's


def nested_parts(
    value: Any, closed: tuple[type, ...] = (), seen: dict[int, Any] | None = None
) -> Iterator[Any]:
    """`value` and all that its parameters hold, at any depth. It does not look inside `closed` classes."""
    seen = {} if seen is None else seen
    if id(value) in seen or isinstance(value, type):
        return
    seen[id(value)] = value
    yield value
    if hasattr(value, "get_params") and not isinstance(value, closed):
        with suppress(AttributeError, TypeError):  # it does not follow scikit-learn's rules
            value = value.get_params(deep=False)
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from nested_parts(part, closed, seen)


def _may_read_labels(transformer: Any) -> bool:
    if isinstance(transformer, SelectorMixin):  # their tags and signatures say that y is optional
        return not isinstance(transformer, VarianceThreshold)
    tags, arguments = tags_of(transformer), list(inspect.signature(transformer.fit).parameters.values())
    return (tags is not None and tags.target_tags.required) or any(
        y.kind is y.POSITIONAL_OR_KEYWORD and y.default is y.empty for y in arguments[1:2]
    )


def only_label_reader(estimator: Any) -> Any:
    """The last step of a pipeline whose other steps do not learn from the labels; or else the estimator."""
    while isinstance(estimator, Pipeline):
        if any(_may_read_labels(part) for part in nested_parts(estimator.steps[:-1]) if hasattr(part, "fit")):
            break
        estimator = estimator[-1]
    return estimator


def takes_unknown_labels(estimator: Any) -> bool:
    """Whether `fit` takes NaN in Y, and learns from the other cells. In a pipeline, every step must."""
    estimator = only_label_reader(estimator)
    return isinstance(estimator, MultiLabelClassifier) and estimator._takes("known")


def fit_takes(estimator: Any, name: str) -> bool:
    """Whether the estimator's own `fit` uses the argument of this name."""
    if not inspect.ismethod(getattr(estimator, "fit", None)):
        return False
    signature = inspect.getfullargspec(inspect.unwrap(estimator.fit))
    is_named = name in signature.args + signature.kwonlyargs
    reaches_ours = isinstance(estimator, MultiLabelClassifier) and (
        type(estimator).fit is MultiLabelClassifier.fit or (signature.varkw and not is_named)
    )
    return estimator._takes(name) if reaches_ours else is_named


def check_takes_weights(estimator: Any) -> None:
    """Raise ValueError unless the estimator takes weights, or the one that it predicts with."""
    while not fit_takes(estimator, "sample_weight"):
        inner = estimator[-1] if isinstance(estimator, Pipeline) else getattr(estimator, "estimator", None)
        if inner is None or isinstance(estimator, MultiLabelClassifier):
            raise ValueError(f"{type(estimator).__name__} cannot take sample_weight.")
        estimator = inner


def _has_plain_folds(part: Any) -> bool:
    """Whether it is an estimator whose `cv` says no more than how many folds to make."""
    return hasattr(part, "fit") and hasattr(part, "cv") and (part.cv is None or isinstance(part.cv, Integral))


def _groups_for(parts: list[Any], X: Matrix, groups: Array | None) -> Array | None:
    """The groups, with copies joined if a search needs that. Refuses a part that would split a group."""
    folding = [part for part in parts if _has_plain_folds(part) and not fit_takes(part, "groups")]
    others = [part for part in folding if not isinstance(part, _CROSS_VALIDATING)]
    # A wrapper passes copies on as groups. Those alone are no reason to refuse.
    if others and groups is not None and len(np.unique(groups)) < len(np.unique(row_hashes(X))):
        raise ValueError(
            f"The folds of {type(others[0]).__name__}(cv={others[0].cv}) would split the groups. Use another "
            "estimator, or accept that by giving it a splitter, such as cv=KFold(5)."
        )
    return Copies(X, groups).groups if len(others) < len(folding) else groups


def _uses(part: Any, name: str) -> bool:
    return fit_takes(part, name) or (name == "groups" and isinstance(part, _CROSS_VALIDATING))


def _request(part: Any, Y: Array, metadata: dict[str, Array]) -> None:
    """Make one part of a meta-estimator ask for what it can use, unless its owner has said otherwise."""
    if "groups" in metadata and isinstance(part, _CROSS_VALIDATING) and _has_plain_folds(part):
        n_splits = min(part.cv or _DEFAULT_FOLDS, len(np.unique(metadata["groups"])))
        part.cv = (StratifiedGroupKFold if Y.ndim == 1 else GroupKFold)(
            n_splits, shuffle=True, random_state=0
        )
    scoring = getattr(part, "scoring", None) if isinstance(part, _CROSS_VALIDATING) else None
    if "sample_weight" in metadata and isinstance(scoring, str):
        part.scoring = get_scorer(scoring).set_score_request(sample_weight=True)
    for method in ("fit", "score"):
        if setter := getattr(part, f"set_{method}_request", None):
            requests = getattr(part._get_metadata_request(), method).requests
            for name in requests.keys() & metadata.keys():
                if requests[name] is None or isinstance(part, MultiLabelClassifier):
                    setter(**{name: method == "score" or fit_takes(part, name)})


def fit_estimator(
    estimator: Any, X: Matrix, Y: Array, groups: Array | None = None, sample_weight: Array | None = None
) -> None:
    """Fit any estimator in place. The arrays stay as they are.

    The groups go to every part that can use them, and a search whose `cv` is a number of folds gets folds
    that keep them, and copies, whole. Weights that the estimator cannot use raise ValueError.
    """
    parts = list(nested_parts(estimator, closed=(MultiLabelClassifier,)))
    groups = _groups_for(parts, X, groups)
    if groups is None and sample_weight is None:
        call(estimator, "fit", X, Y)
        return
    if sample_weight is not None:
        check_takes_weights(estimator)
    metadata = {
        name: value
        for name, value in (("groups", groups), ("sample_weight", sample_weight))
        if value is not None and any(_uses(part, name) for part in parts)
    }
    needs_routing = not all(fit_takes(estimator, name) for name in metadata)
    with config_context(enable_metadata_routing=needs_routing):
        if needs_routing:
            for part in parts:
                _request(part, Y, metadata)
            consumed = get_routing_for_object(estimator).consumes("fit", metadata)
            if sample_weight is not None and "sample_weight" not in consumed:
                raise ValueError(f"{type(estimator).__name__} cannot pass on sample_weight.")
            metadata = {name: metadata[name] for name in consumed}
        call(estimator, "fit", X, Y, **metadata)
