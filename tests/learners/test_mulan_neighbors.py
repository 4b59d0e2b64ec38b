"""ML-kNN, BRkNN, the metrics and the folds against what Mulan wrote."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlknn_rw import BRkNN, MLkNN, compare
from mlknn_rw.evaluation import Conventions, MulanKFold, score

# Where Mulan's training and test files lie in the whole file. Its flags split is in files that the
# registry lacks, so tied distances are checked by the cross-validation test.
SPLITS = {"emotions": (slice(391), slice(391, None)), "yeast": (slice(917, None), slice(917))}
RANKING = ["ranking_loss", "one_error", "coverage", "average_precision"]


@pytest.mark.parametrize("dataset", SPLITS)
@pytest.mark.parametrize(("method", "learner"), [("mlknn", MLkNN), ("brknn", BRkNN)])
def test_confidences_and_metrics(public_dataset, mulan, dataset, method, learner):
    data, (train, test) = public_dataset(dataset), SPLITS[dataset]
    ties = "mulan" if learner is MLkNN else "all"
    model = learner(ties=ties, categorical_features=data.categorical).fit(data.X[train], data.Y[train])
    scores, labels = model.predict_proba(data.X[test]), model.predict(data.X[test])
    assert_allclose(scores, pd.read_csv(mulan / f"{dataset}_{method}_confidences.csv"), atol=1e-9, rtol=0)
    assert_array_equal(labels, pd.read_csv(mulan / f"{dataset}_{method}_bipartitions.csv"))

    theirs = (
        pd.read_csv(mulan / "metrics.csv").set_index(["dataset", "method"]).loc[dataset, learner.__name__]
    )
    theirs = theirs.rename({"example_f": "f_example", "micro_f": "f_micro", "macro_f": "f_macro"})
    ours = pd.Series(score(data.Y[test], scores, labels, Conventions(f_empty_label=1)))
    ours = ours.drop(["g_macro", "g_micro", "g_example"])
    assert_allclose(ours, theirs[ours.index].astype(float), atol=1e-12)


@pytest.mark.parametrize("name", ["flags", "genbase", "medical", "scene", "yeast", "mediamill5000"])
def test_folds(mulan, name):
    theirs = pd.read_csv(mulan / "folds" / f"{name}.csv").sort_values("position")
    for fold, (train, test) in enumerate(MulanKFold().split(theirs)):
        assert_array_equal(test, theirs["row"][theirs["fold"] == fold])
        assert_array_equal(train, theirs["row"][theirs["fold"] != fold])


@pytest.mark.parametrize("dataset", ["flags", "genbase", "medical", "scene", "yeast"])
def test_cross_validation_through_the_harness(public_dataset, mulan, dataset):
    theirs = pd.read_csv(mulan / "cv10.csv").query("role == 'main'").set_index(["dataset", "method"])
    ours = compare(["mlknn", "brknn"], [public_dataset(dataset)], "mulan10").summary
    ours = ours.pivot(index="method", columns="metric", values="mean")
    for name in ("MLkNN", "BRkNN"):
        assert_allclose(
            ours.loc[name.lower(), RANKING], theirs.loc[(dataset, name), RANKING].astype(float), atol=1e-9
        )
