"""Folds in time, and a splitter of the user's own."""

import numpy as np
import pytest
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier

from mlknn_rw import ConfigError, Dataset, compare
from mlknn_rw.cli._main import main
from mlknn_rw.config._schema import Protocol
from mlknn_rw.run._protocols import make_folds
from tests.harness.conftest import NO_FIGURES, scores

X = np.random.default_rng(0).random((60, 4))
DATA, GROUPED = Dataset("d", X, X[:, :3] > 0.5), Dataset("d", X, X[:, :3] > 0.5, groups=np.arange(60) // 7)


@pytest.mark.parametrize(
    ("data", "protocol", "splitter"),
    [
        (DATA, "ordered", TimeSeriesSplit(5)),
        (DATA, {"splitter": "ordered", "folds": 3}, TimeSeriesSplit(3)),
        (DATA, TimeSeriesSplit(3, gap=4), None),
        (DATA, ShuffleSplit(3, random_state=1), None),
        (GROUPED, GroupKFold(3), None),
    ],
)
def test_the_scores_are_scikit_learns_on_the_same_folds(data, protocol, splitter):
    ours = compare([KNeighborsClassifier()], [data], protocol).scores.query("metric == 'f_micro'")["value"]
    options = {"groups": data.groups, "cv": splitter or protocol, "scoring": "f1_micro"}
    assert ours.tolist() == pytest.approx(cross_val_score(KNeighborsClassifier(), X, data.Y, **options))


def test_ordered_folds_train_on_no_later_row_and_no_tested_group():
    for fold in make_folds(Protocol("ordered", 4), GROUPED, 0, "d"):
        assert fold.train.max() < fold.test.min() <= fold.train.max() + 7
        assert not set(GROUPED.groups[fold.train]) & set(GROUPED.groups[fold.test])


def test_an_unseeded_splitter_gets_the_seed():
    first, again, other = (
        compare(["brknn"], [DATA], KFold(3, shuffle=True), seed=s).scores for s in (0, 0, 1)
    )
    assert first.equals(again) and not first.equals(other)


class Leaky:
    def split(self, X, y, groups):
        yield np.arange(40), np.arange(30, 60)


@pytest.mark.parametrize(
    ("data", "protocol", "cause"),
    [
        (DATA, Leaky(), "tests one that it trains on"),
        (GROUPED, KFold(3), "splits a group"),
        (DATA, GroupKFold(3), "GroupKFold failed"),
        (DATA, StratifiedKFold(3), "StratifiedKFold failed"),
        (DATA, KFold, "protocol must be"),
        (DATA, 5, "protocol must be"),
    ],
)
def test_an_unfair_or_broken_splitter_is_refused(data, protocol, cause):
    with pytest.raises(ConfigError, match=cause):
        compare(["dummy"], [data], protocol)


def test_the_command_takes_a_splitter_by_its_path_or_in_an_experiment(run, folder):
    words, path = ["data=mine.csv", "labels=3", "method=brknn"], "sklearn.model_selection.TimeSeriesSplit"
    run(*words, "protocol=ordered", "protocol.folds=3", "output=ordered")
    run(*words, f"protocol={path}", "protocol.n_splits=3")
    assert scores().equals(scores("ordered"))
    (folder / "study.yaml").write_text(
        f"defaults: [override /protocol: cv5]\nprotocol: {{_target_: {path}, n_splits: 3}}"
    )
    assert "cannot replace the splitter" in run(*words, "experiment=study.yaml").err
    assert main([*words, "experiment=study.yaml", "n_jobs=1", "output=study", *NO_FIGURES]) == 0
    assert "parameter of protocol: 'folds'" in run(*words, f"protocol={path}", "protocol.folds=10").err
    assert scores("study").equals(scores("ordered"))
