from itertools import permutations, product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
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
    assert evaluation.friedman(pd.DataFrame(np.ones((3, 3)))) == (0, 1, 0, 1)
    assert evaluation.friedman_p(pd.DataFrame(np.ones((3, 3)))) == (1, "exact")
    for rows, chance in (([[1, 2, 3]] * 2, 1 / 6), ([[1, 2, 3]] * 3, 1 / 36), ([[1, 1, 3]] * 3, 1 / 9)):
        assert evaluation.friedman(pd.DataFrame(rows))[2:] == (np.inf, pytest.approx(chance))
        assert evaluation.friedman_p(pd.DataFrame(rows)) == (pytest.approx(chance), "exact")
    assert evaluation.friedman(pd.DataFrame([range(30)] * 50)).iman_davenport_p > 0
    assert evaluation.friedman_p(pd.DataFrame([range(30)] * 5)) == (1e-4, "permutation")


@pytest.mark.parametrize("seed", range(6))
def test_the_exact_p_equals_a_count_of_every_order(seed):
    scores = np.random.default_rng(seed).integers(0, 4, [(4, 3), (3, 4), (8, 2)][seed % 3])
    ranks = stats.rankdata(scores, axis=1)
    statistics = (np.array(list(product(*map(permutations, ranks)))).sum(axis=1) ** 2).sum(axis=1)
    p = (statistics >= (ranks.sum(axis=0) ** 2).sum()).mean()
    assert evaluation.friedman_p(pd.DataFrame(scores)) == (pytest.approx(p), "exact")


def test_the_sampled_p_is_near_scipys_and_ignores_the_order_of_the_table():
    scores = np.random.default_rng(1).integers(0, 6, (7, 8)) + np.arange(8) // 4
    theirs = stats.permutation_test(
        stats.rankdata(scores, axis=1).T,
        lambda *columns, axis: sum(column.sum(axis=axis) ** 2 for column in columns),
        permutation_type="samples",
        alternative="greater",
        random_state=5,
    ).pvalue
    ours = evaluation.friedman_p(pd.DataFrame(scores))
    assert 0.02 < theirs < 0.9
    assert ours == (pytest.approx(theirs, abs=0.02), "permutation")
    assert evaluation.friedman_p(pd.DataFrame(-scores[::-1, ::-1])) == ours


@pytest.mark.parametrize(
    ("n", "k", "levels", "method"),
    [
        (2, 3, None, "exact"),
        (3, 3, None, "exact"),
        (4, 4, None, "exact"),
        (6, 3, 3, "exact"),
        (2, 10, None, "permutation"),
        (5, 8, 2, "permutation"),
        (15, 12, None, "permutation"),
        (150, 3, 2, "asymptotic"),
    ],
)
def test_at_most_about_five_per_cent_of_null_cases_are_rejected(n, k, levels, method):
    rng = np.random.default_rng([n, k])
    # Each dataset keeps its own ties, and its scores fall to the methods at random.
    scores = rng.integers(0, levels, (n, k)) if levels else rng.random((n, k))
    results = [evaluation.friedman_p(pd.DataFrame(rng.permuted(scores, axis=1))) for _ in range(1000)]
    p, methods = zip(*results, strict=True)
    assert set(methods) == {method}
    rejected = (np.array(p) <= 0.05).mean()
    assert rejected <= 0.05 + 2.5 * np.sqrt(0.05 * 0.95 / 1000)
    assert rejected >= 0.025 or n * k < 40  # a small table has too few orders to come near 5%


def test_nemenyi_follows_demsars_formula_whatever_the_names(table):
    table.columns = ["y", 3, "blocks", "a"]
    mean = stats.rankdata(table, axis=1).mean(axis=0)
    q = np.abs(mean[:, None] - mean) / np.sqrt(4 * 5 / (6 * 9)) * np.sqrt(2)
    ours = evaluation.nemenyi(table)
    assert_allclose(ours, stats.studentized_range.sf(q, 4, np.inf), atol=1e-9)
    assert list(ours.index) == list(ours.columns) == list(table.columns)


def test_the_critical_differences_of_demsars_example():
    assert evaluation.critical_difference(14, 4) == pytest.approx(1.25, abs=0.005)
    assert evaluation.critical_difference(14, 4, against_control=True) == pytest.approx(1.16, abs=0.01)


def test_a_control_comes_first_and_better_methods_get_a_two_sided_p():
    table = pd.DataFrame([[0.1, 0.2, 0.3]] * 8, columns=["worst", 0, "best"])
    ours = evaluation.rank_z_tests(table, control=0)
    assert list(ours.index) == [0, "best", "worst"]
    assert_allclose(
        ours[["z", "p", "p_holm"]], [[0, 1, 1], [-2, 0.0455, 0.091], [2, 0.0455, 0.091]], atol=1e-5
    )
    assert list(evaluation.rank_z_tests(table, True, 0).index) == [0, "worst", "best"]

    dunn = evaluation.bonferroni_dunn(table, control="worst")
    assert_allclose(dunn["p_bonferroni"], [1, 4 * stats.norm.sf(4), 0.091], atol=1e-6)
    assert_allclose(dunn["critical_difference"], 2.241 / 2, atol=1e-3)
    assert list(dunn["differs"]) == [False, True, False]
    assert list(evaluation.bonferroni_dunn(table, control="worst", alpha=0.1)["differs"]) == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    "test", [evaluation.rank_z_tests, evaluation.bonferroni_dunn, evaluation.wilcoxon_holm]
)
def test_an_unknown_control_is_refused(table, test):
    with pytest.raises(ValueError, match="control must be one of 'a'"):
        test(table, control="A")


def test_the_bayesian_test_of_one_dataset_by_hand():
    # With weight w on the dataset, the prior's share is (1 - w)², so "better" wins if w > 1 - sqrt(1/2).
    better = stats.beta.sf(1 - np.sqrt(0.5), 1, 0.5)
    assert evaluation.bayesian_signed_rank([0.9], [0.5]) == pytest.approx((better, 1 - better, 0), abs=0.007)


def test_the_bayesian_test_equals_its_double_sum():
    rng = np.random.default_rng(0)
    lead, wins = [0, 0.05, -0.04, 0.004, 0.03, -0.012, 0.001], np.zeros(3)
    for weights in rng.dirichlet([0.5] + [1] * 6, 4000):
        theta = [0, 0, 0]
        for (a, u), (b, v) in product(zip(lead, weights, strict=True), repeat=2):
            theta[0 if a + b > 0.02 else 2 if a + b < -0.02 else 1] += u * v
        wins[np.argmax(theta)] += 1 / 4000
    ours = evaluation.bayesian_signed_rank(lead[1:], np.zeros(6))
    assert min(wins) > 0.1
    assert ours == pytest.approx(wins, abs=0.025)
    assert evaluation.bayesian_signed_rank(lead[:0:-1], np.zeros(6)) == ours
    mirrored = evaluation.bayesian_signed_rank(lead[1:], np.zeros(6), lower_is_better=True)
    assert mirrored == pytest.approx(ours[::-1], abs=0.01)


def test_equal_methods_favour_neither_in_the_bayesian_test():
    assert evaluation.bayesian_signed_rank([0.5] * 4, [0.5] * 4) == (0, 1, 0)
    assert evaluation.bayesian_signed_rank([0.5] * 4, [0.5] * 4, rope=0) == (0.5, 0, 0.5)


def test_wilcoxon_holm_equals_scipy_and_statsmodels(table):
    table = table.assign(d=table["d"] + 2**-20)  # no dataset is tied; the last test has those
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


@pytest.mark.parametrize(
    "name", ["ranks", "friedman", "friedman_p", "nemenyi", "rank_z_tests", "bonferroni_dunn", "wilcoxon_holm"]
)
def test_a_table_that_would_be_misread_is_refused(table, name):
    with pytest.raises(ValueError, match="only scores"):
        getattr(evaluation, name)(table.assign(dataset="yeast"))
    with pytest.raises(ValueError, match="Two methods are named 'a'"):
        getattr(evaluation, name)(table.rename(columns={"b": "a"}))
    table.iloc[0, 0] = np.nan
    with pytest.raises(ValueError, match="missing"):
        getattr(evaluation, name)(table)


@pytest.mark.parametrize("test", [evaluation.corrected_t_test, evaluation.bayesian_signed_rank])
def test_unpaired_or_missing_scores_are_refused(test):
    with pytest.raises(ValueError, match="paired"):
        test([0.1, 0.2, 0.3], [0.1], 0.1)
    with pytest.raises(ValueError, match="missing"):
        test([0.1, 0.2, 0.3], [0.1, np.nan, 0.2], 0.1)


def test_wilcoxon_splits_the_ranks_of_tied_datasets():
    lead = np.r_[1:7, np.zeros(24)] / 100
    p = evaluation.wilcoxon_holm(pd.DataFrame({"a": lead, "b": 0.0}))["p"][0]
    assert p == pytest.approx(stats.wilcoxon(lead, zero_method="zsplit", method="approx").pvalue, abs=0.005)
