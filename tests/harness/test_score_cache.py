"""Kept scores spare a rerun the files of predictions, and never outlive them."""

import pytest
from pandas.testing import assert_frame_equal

from mlknn_rw.run._store import Store
from tests.harness.conftest import scores

MINE = ["data=mine.csv", "labels=3", "method=[mlknn,dummy]"]


@pytest.fixture
def opened(monkeypatch):
    keys, load = [], Store.load
    monkeypatch.setattr(Store, "load", lambda store, key: keys.append(key) or load(store, key))
    return keys


def test_a_rerun_opens_no_predictions_and_writes_the_same(run, folder, opened):
    run(*MINE, "+outputs.cost={}")
    before = scores(), (folder / "out/tables/cost.csv").read_text()
    opened.clear()
    assert "0 fits made, 10 read" in run(*MINE, "+outputs.cost={}").out and not opened
    assert_frame_equal(scores(), before[0])
    assert (folder / "out/tables/cost.csv").read_text() == before[1]


@pytest.mark.parametrize("change", ["+conventions={fill_empty: true}", "metrics=[auc_micro]", "max_folds=2"])
def test_other_rules_are_scored_again(change, run):
    run(*MINE)
    first = scores()
    run(*MINE, change)
    run(*MINE, change, "output=fresh")
    assert_frame_equal(scores(), scores("fresh"))
    assert not scores().equals(first)


def test_a_damaged_cache_is_passed_over_and_a_lost_fit_is_made_again(run, folder):
    run(*MINE)
    expected = scores()
    next(folder.glob("out/store/*/*.npz")).write_bytes(b"")
    assert "1 fits made, 9 read" in run(*MINE).out
    for kept in folder.glob("out/store/scores/*"):
        kept.write_bytes(kept.read_bytes()[:-20])
    assert "0 fits made, 10 read" in run(*MINE).out
    assert_frame_equal(scores(), expected)


def test_a_users_metric_is_always_computed(run, folder):
    for value in (1, 2):
        (folder / "my_constants.py").write_text(f"def mine(Y, scores, predictions): return {value}")
        run(*MINE, "metrics=[my_constants.mine]")
        assert set(scores().query("metric == 'mine'")["value"]) == {value}
