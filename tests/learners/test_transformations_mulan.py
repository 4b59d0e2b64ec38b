"""The shipped configurations against Mulan's own cross-validation."""

from itertools import product
from pathlib import Path

import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose

import mlknn_rw
from mlknn_rw.evaluation import MulanKFold, score
from mlknn_rw.learners._protocol import scores_and_labels

METHODS = Path(__file__).parents[2] / "conf" / "method"
METRICS = ["ranking_loss", "one_error", "coverage", "average_precision"]


def configured(method, data):
    settings = yaml.safe_load((METHODS / f"{method}.yaml").read_text())
    learner = getattr(mlknn_rw, settings.pop("_target_").removeprefix("mlknn_rw."))
    settings = {name: value for name, value in settings.items() if not name.startswith("_")}
    for name, value in (("categorical_features", data.categorical), ("label_names", data.label_names)):
        if settings.get(name) == "from_data":
            settings[name] = value
    return learner(**settings)


@pytest.mark.parametrize(
    ("dataset", "method"),
    [
        *product(("flags", "genbase", "medical", "scene", "yeast"), ("clr", "lp", "rakel", "homer")),
        ("genbase", "clr_corrected"),
    ],
)
@pytest.mark.slow
def test_ten_folds_equal_mulan(dataset, method, mulan, public_dataset):
    data = public_dataset(dataset)
    model, folds = configured(method, data), []
    for train, test in MulanKFold().split(data.X):
        model.fit(data.X[train], data.Y[train])
        folds.append(
            score(data.Y[test], *scores_and_labels(model, data.X[test], data.Y.shape[1]), metrics=METRICS)
        )
    name, _, corrected = method.partition("_")
    table = pd.read_csv(mulan / "cv10.csv")
    role = "modified" if corrected else "main"
    expected = table[(table.dataset == dataset) & (table.method.str.lower() == name) & (table.role == role)]
    assert_allclose(pd.DataFrame(folds)[METRICS].mean(), expected[METRICS].iloc[0], atol=1e-9, rtol=0)
