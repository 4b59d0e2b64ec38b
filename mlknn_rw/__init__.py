"""Multi-label learners for scikit-learn, and a harness to compare them."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that `mlknn-rw --help` does not wait for scikit-learn and numba.
_HOMES = {
    "BRWDkNN": "learners._brwdknn",
    "BRkNN": "learners._brknn",
    "BinaryRelevance": "learners._binary_relevance",
    "C45": "learners._c45",
    "CLR": "learners._clr",
    "COCOA": "learners._cocoa",
    "CSMLAkNN": "learners._csmlaknn",
    "DRSMOTE": "resampling._drsmote",
    "Dataset": "data._dataset",
    "DatasetError": "data._dataset",
    "DatasetUnavailable": "data._dataset",
    "ECC": "learners._ecc",
    "HOMER": "learners._homer",
    "LWELM": "learners._lwelm",
    "LabelAdaptiveKNN": "learners._label_adaptive",
    "LabelPowerset": "learners._label_powerset",
    "MLONC": "resampling._mlonc",
    "MLROS": "resampling._mlros",
    "MLRWKNN": "learners._mlrwknn",
    "MLRWR": "learners._mlrwr",
    "MLSMOTE": "resampling._mlsmote",
    "MLSOL": "resampling._mlsol",
    "MLkNN": "learners._mlknn",
    "MWBRWDNN": "learners._mwbrwdnn",
    "RAkEL": "learners._rakel",
    "RankSVM": "learners._ranksvm",
    "ResampledClassifier": "resampling._classifier",
    "TunedThresholds": "learners._tuned_thresholds",
    "Comparison": "harness._api",
    "ConfigError": "harness._errors",
    "Predictions": "harness._store",
    "compare": "harness._api",
    "list_datasets": "data._registry",
    "load_dataset": "data._registry",
    "read_dataset": "data._read",
    "read_predictions": "harness._store",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
