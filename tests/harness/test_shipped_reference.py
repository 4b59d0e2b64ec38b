"""The benchmark's shipped results: whole, readable with no data, and what a refit gives."""

from pathlib import Path

import pandas as pd
import pytest
import yaml

import mlknn_rw
from mlknn_rw.config._reference_files import SHIPPED, read_reference
from mlknn_rw.evaluation import metric_names
from tests.harness.conftest import scores

EXPERIMENT, CONFIRMATION = (
    yaml.safe_load((Path(__file__).parents[2] / f"experiments/{name}.yaml").read_text())
    for name in ("benchmark", "confirmation")
)
DATASETS, METHODS = (next(iter(default.values())) for default in EXPERIMENT["defaults"][:2])
QUICKLY = ["experiment=benchmark", "~outputs", "+outputs.unfinished={}"]


def test_every_method_has_every_score_on_every_dataset_unless_it_timed_out():
    files = read_reference(SHIPPED)
    assert set(files) == set(METHODS)
    assert {file.time_limit for file in files.values()} == {EXPERIMENT["time_limit"]}
    counts = mlknn_rw.reference_results().groupby(["dataset", "method"]).size()
    for dataset in DATASETS:
        records = {method: file.datasets[dataset] for method, file in files.items()}
        assert len({(record.data, record.folds) for record in records.values()}) == 1
        for method, record in records.items():
            if record.failure:
                assert record.failure["kind"] == "timed out" and (dataset, method) not in counts
            else:
                assert counts[dataset, method] == 5 * len(metric_names())
                assert max(record.seconds) <= EXPERIMENT["time_limit"]


def test_the_best_six_have_the_further_datasets_which_stay_out_of_everyones_means(run):
    further, chosen = (next(iter(default.values())) for default in CONFIRMATION["defaults"][1:])
    shipped = mlknn_rw.reference_results().query("metric == 'f_macro'")
    assert set(shipped["dataset"]) == set(DATASETS) and set(further).isdisjoint(DATASETS)
    means = shipped.pivot_table("value", "dataset", "method")
    assert set(means.rank(axis=1, ascending=False, na_option="bottom").mean().nsmallest(6).index) == set(
        chosen
    )
    outcome = run("experiment=confirmation", *QUICKLY[1:], figures=True)
    assert outcome.status == 0 and "0 fits made" in outcome.out and set(scores()["dataset"]) == set(further)


def test_every_calibrated_method_and_no_other_is_cut_for_each_measure():
    calibrated = {f"mlknn_rw.{name}" for name in ("LabelAdaptiveKNN", "TunedThresholds", "StackedClassifier")}
    for method, file in read_reference(SHIPPED).items():
        is_calibrated = file.configuration["_target_"] in calibrated
        finished = [record for record in file.datasets.values() if not record.failure]
        assert {record.by_metric for record in finished} == {is_calibrated}, method
        assert not is_calibrated or all(record.labels for record in finished), method


def test_micro_f_is_that_of_the_shipped_precision_and_recall():
    table = mlknn_rw.reference_results().set_index(["dataset", "method", "fold", "metric"])["value"].unstack()
    precision, recall = table["precision_micro"], table["recall_micro"]
    assert (table["f_micro"] - (2 * precision * recall / (precision + recall)).fillna(0)).abs().max() < 1e-8


@pytest.mark.slow
def test_the_whole_benchmark_is_read_with_no_data_and_no_fit(run):
    outcome = run(*QUICKLY, figures=True)
    assert outcome.status == 0 and outcome.err == ""
    found = scores()
    assert set(found["dataset"]) == set(DATASETS) and set(found["method"]) == set(METHODS)
    both = found.merge(mlknn_rw.reference_results(), on=list(found.columns[:-1]), validate="1:1")
    assert len(both) == len(found) and (both["value_x"] - both["value_y"]).abs().max() < 1e-6


@pytest.mark.slow
def test_a_refitted_sample_equals_what_is_shipped(run, mirror, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    sample = ["label_adaptive", "mlknn_tuned", "random_forest", "csmlaknn", "mlknn", "lp_corrected"]
    sample += ["mlsmote", "dummy"]
    words = [f"method=[{','.join(sample)}]", "dataset=[flags,virusgo]", "max_folds=1", "refit=all"]
    assert run(*QUICKLY, *words, figures=True).status == 0
    check = pd.read_csv("out/reference_check.csv")
    assert len(check) == 2 * len(sample) and check["same"].all()
