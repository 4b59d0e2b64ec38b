from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scikit_posthocs import posthoc_nemenyi_friedman
from scipy import stats
from statsmodels.stats.multitest import multipletests

from mlknn_rw import evaluation

PRINTED = Path(__file__).parents[2] / "experiments" / "printed"


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    return pd.DataFrame(rng.integers(0, 8, (9, 4)) + np.arange(4), columns=list("abcd")) / 16


def test_the_printed_means_give_all_72_printed_z_values():
    scores, posthoc = (pd.read_csv(PRINTED / f"csmlaknn_{name}.csv") for name in ("scores", "posthoc"))
    assert len(posthoc) == 72
    for metric, rows in posthoc.groupby("metric"):
        means = scores[scores["metric"] == metric].pivot(index="dataset", columns="method", values="mean")
        ours = evaluation.rank_z_tests(means).loc[rows["method"]]
        assert_allclose(ours[["z", "p"]], rows[["z", "p"]], atol=5.01e-7, rtol=0)


def test_friedman_equals_scipys_and_iman_davenport_is_the_anova_of_ranks(table):
    ours = evaluation.friedman(table)
    assert ours[:2] == pytest.approx(tuple(stats.friedmanchisquare(*table.to_numpy().T)))
    ranks = stats.rankdata(table, axis=1)
    between, within = 9 * ((ranks.mean(axis=0) - 2.5) ** 2).sum(), ((ranks - ranks.mean(axis=0)) ** 2).sum()
    assert ours.iman_davenport == pytest.approx(between / 3 / (within / 24))


def test_friedman_with_all_ties_and_with_full_agreement():
    assert evaluation.friedman(pd.DataFrame(np.ones((3, 3)))).p == 1
    assert evaluation.friedman(pd.DataFrame([[1, 2, 3]] * 3)).iman_davenport_p == 0


def test_nemenyi_equals_scikit_posthocs(table):
    assert_allclose(evaluation.nemenyi(table), posthoc_nemenyi_friedman(table), atol=1e-9)


def test_the_critical_difference_of_demsars_example():
    assert evaluation.critical_difference(14, 4) == pytest.approx(1.25, abs=0.005)


def test_wilcoxon_holm_equals_scipy_and_statsmodels(table):
    ours = evaluation.wilcoxon_holm(table, control="d")
    p = [stats.wilcoxon(table["d"], table[other]).pvalue for other in "abc"]
    assert_allclose(ours["p"], p)
    assert_allclose(ours["p_holm"], multipletests(p, method="holm")[1])
    assert list(ours["wins"]) == [(table["d"] > table[other]).sum() for other in "abc"]
    assert list(evaluation.wilcoxon_holm(table, True, "d")["losses"]) == list(ours["wins"])


def test_the_corrected_t_test_shrinks_the_paired_t(table):
    t, _ = evaluation.corrected_t_test(table["a"], table["d"], 1 / 8)
    assert t == pytest.approx(stats.ttest_rel(table["a"], table["d"]).statistic / np.sqrt(1 + 9 / 8))
    assert evaluation.corrected_t_test(table["a"], table["d"], 0)[1] == pytest.approx(
        stats.ttest_rel(table["a"], table["d"]).pvalue
    )


def test_a_missing_value_is_refused_rather_than_dropped(table):
    table.iloc[0, 0] = np.nan
    with pytest.raises(ValueError, match="missing"):
        evaluation.ranks(table)
