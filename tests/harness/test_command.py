import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from mlknn_rw import read_predictions
from mlknn_rw.config._catalogue import shipped
from tests.harness.conftest import can_run, scores, start, write_table

MINE = ["data=mine.csv", "labels=3"]


@pytest.mark.slow
def test_every_method_runs_on_the_same_folds(run, folder):
    write_table("mine.csv", rows=60)
    names = list(filter(can_run, shipped("method")))
    outcome = run(*MINE, f"method=[{','.join(names)}]", "protocol.folds=2")
    assert outcome.status == 0, outcome.err
    assert list(scores()["method"].unique()) == names
    stored = [read_predictions(path) for path in folder.glob("out/store/*/*.npz")]
    assert len({(fit.info["fold"], fit.rows.tobytes()) for fit in stored}) == 2


def test_a_run_writes_its_files_and_says_where(run, folder):
    outcome = run(
        *MINE, "dataset=synthetic-dense", "method=[mlknn,brknn,dummy]", "metrics=[f_macro]", figures=True
    )
    assert outcome.status == 0
    assert "x, y, z" in outcome.out and "report.html" in outcome.out and "Macro F" in outcome.out
    for name in ("tables/scores_f_macro.tex", "tables/friedman.md", "figures/cd_f_macro.pdf", "config.yaml"):
        assert (folder / "out" / name).stat().st_size > 100
    assert list(scores()) == ["dataset", "method", "repeat", "fold", "metric", "value"]
    expected = scores().groupby(["dataset", "method", "metric"], sort=False)["value"].agg(["mean", "std"])
    assert_frame_equal(pd.read_csv("out/summary.csv"), expected.reset_index())
    assert json.loads((folder / "out/provenance.json").read_text())["versions"]["numpy"] == np.__version__

    (folder / "out/tables/my notes.md").write_text("mine")
    run(*MINE, "method=mlknn")
    assert (
        not (folder / "out/figures/cd_f_macro.pdf").exists() and (folder / "out/tables/my notes.md").exists()
    )


@pytest.mark.slow
def test_the_numbers_do_not_depend_on_the_workers(run):
    words = ["dataset=synthetic-mixed", "method=[mlknn,lwelm,mlros,my_estimators.Nearest]"]
    run(*words)
    assert run(*words, "n_jobs=2", "output=two").status == 0
    assert_frame_equal(scores(), scores("two"), check_exact=True)


def test_sharing_a_fold_changes_no_number(run):
    names = ["csmlaknn_fitted", "mlknn_standard", "mlsol", "rakel_mlknn"]
    run(*MINE, f"method=[csmlaknn,ecc,{','.join(names)}]")
    for name in names:
        run(*MINE, f"method={name}", f"output={name}")
        assert list(scores(name)["value"]) == list(scores().query("method == @name")["value"])


def test_a_trial_of_the_first_folds_is_reused_by_the_full_run(run):
    assert "cut to the first 2" in run(*MINE, "method=brknn", "max_folds=2").out
    assert "3 fits made, 2 read" in run(*MINE, "method=brknn").out


def test_a_slow_method_is_opt_in(run):
    words = [*MINE, "method=[brknn,dummy]", "+slow.mine=[brknn]"]
    assert "run_slow=true" in run(*words).out and set(scores()["method"]) == {"dummy"}
    assert "5 fits made, 5 read" in run(*words, "run_slow=true").out


def test_a_sweep_ends_with_one_table_and_plot(run, folder):
    assert run("-m", *MINE, "method=mlknn", "methods.mlknn.n_neighbors=3,5,9").status == 0
    sweep = pd.read_csv("out/sweep.csv").query("metric == 'f_macro'")
    assert list(sweep["methods.mlknn.n_neighbors"]) == [3, 5, 9] and sweep["mean"].nunique() == 3
    assert (folder / "out/figures/sweep_mlknn_n_neighbors.png").exists()
    assert scores("out/1_n_neighbors=5").query("metric == 'f_macro'")["value"].mean() == pytest.approx(
        sweep["mean"].iloc[1]
    )


def test_a_missing_dataset_is_named_once_and_the_rest_runs(run, folder):
    outcome = run("dataset=[bio3,synthetic-dense]", "method=[mlknn,brknn]")
    assert outcome.status == 0 and outcome.out.count("datasets.bio3.path=FILE") == 1
    assert "bio3,not run,not run" in (folder / "out/tables/scores_f_macro.csv").read_text()
    assert set(scores()["dataset"]) == {"synthetic-dense"}
    run("dataset=bio3", "datasets.bio3.path=mine.csv", "datasets.bio3.labels=3", "method=mlknn")
    assert set(scores()["dataset"]) == {"bio3"}


def test_several_files_with_awkward_names_and_a_fixed_split(run, folder):
    (folder / "sub").mkdir()
    for seed, name in enumerate(["données (1).csv", "sub/mine.csv", "a, b ${c}.csv"]):
        write_table(name, seed=seed + 1)
    assert run("data=[données (1).csv, mine.csv,sub/mine.csv]", "labels=[x,z]", "method=brknn").status == 0
    assert list(scores()["dataset"].unique()) == ["données (1)", "mine", "mine (2)"]
    assert run(*MINE, "test=a, b ${c}.csv", "method=brknn", "output=my out").status == 0
    (stored,) = map(read_predictions, folder.glob("my out/store/*/*.npz"))
    assert list(stored.rows) == list(range(40, 80))


def test_missing_values_come_from_the_training_rows_and_the_report_says_so(run, folder):
    train, test = write_table("mine.csv"), write_table("test.csv", seed=1)
    test["a"] += 3
    train.loc[:4, "a"] = test.loc[:9, "a"] = np.nan
    for output, fill in (("out", np.nan), ("filled", train["a"].mean())):
        train.fillna(fill).to_csv("mine.csv", index=False)
        test.fillna(fill).to_csv("test.csv", index=False)
        run(*MINE, "test=test.csv", "method=my_estimators.Nearest", f"output={output}")
    assert_frame_equal(scores(), scores("filled"))
    assert "15 missing feature values were imputed" in (folder / "out/report.html").read_text()


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stdout.split()
    )


def test_the_command_starts_without_the_numeric_libraries():
    assert not imported_by("import mlknn_rw.cli._main") & {"numba", "sklearn", "pandas", "matplotlib"}


@pytest.mark.slow
def test_the_library_never_imports_the_harness():
    loaded = imported_by("from mlknn_rw import MLRWKNN, CSMLAkNN, LabelAdaptiveKNN, load_dataset")
    assert not loaded & {"hydra", "matplotlib", "mlknn_rw.config", "mlknn_rw.run", "mlknn_rw.report"}


def test_evaluation_is_there_after_a_bare_import():
    assert "mlknn_rw.evaluation._metrics" in imported_by("import mlknn_rw; mlknn_rw.evaluation.score")


@pytest.mark.slow
def test_a_console_without_greek_letters_gets_the_table(folder):
    words = [*MINE, "method=dummy", "methods.dummy._label_=β-prior", "protocol.folds=2"]
    process = start(*words, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    out, errors = process.communicate()
    assert process.returncode == 0, errors
    assert r"\u03b2-prior" in out and "β-prior" in (folder / "out/report.html").read_text("utf-8")


def test_a_name_like_a_formula_stays_text_in_a_header(run, folder):
    run(*MINE, "method=dummy", "methods.dummy._label_=-1+2")
    assert (folder / "out/tables/scores_f_macro.csv").read_text().startswith("Dataset,'-1+2\n")
