import random
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from mlknn_rw import ConfigError, Dataset, MLkNN, compare, load_dataset, read_dataset, read_predictions
from mlknn_rw.utils._seeding import global_seed
from tests.harness.conftest import scores, write_table

MINE = ["data=mine.csv", "labels=3"]


def test_every_way_to_name_an_estimator_and_every_form_of_score(run, folder):
    (folder / "method").mkdir()
    (folder / "method/listed.yaml").write_text("_target_: my_estimators.Nearest\nform: list\n")
    (folder / "my file.yaml").write_text("_target_: my_estimators.Nearest\nform: sparse\n")
    methods = "method=[my_estimators.Nearest,listed,my file.yaml]"
    outcome = run(*MINE, methods, "+methods.margin._target_=my_estimators.Margin")
    assert outcome.status == 0, outcome.err
    table = scores().pivot(index=["fold", "metric"], columns="method", values="value")
    assert sorted(table) == ["Nearest", "listed", "margin", "my_file"]
    assert (table.nunique(axis=1) == 1).all()


def test_a_users_experiment(run, folder):
    (folder / "near.yaml").write_text("_target_: my_estimators.Nearest\n")
    (folder / "study.yaml").write_text(
        "defaults:\n  - override /method: [near, brknn]\ndata: mine.csv\nlabels: 3\n"
    )
    assert run("experiment=study.yaml").status == 0
    assert set(scores()["method"]) == {"near", "brknn"}


def test_scores_of_the_wrong_shape_are_a_failure(run):
    outcome = run(*MINE, "method=my_estimators.Nearest", "methods.Nearest.form=narrow")
    assert outcome.status == 1 and "gave shape (8, 1)" in outcome.err


def test_a_dense_only_estimator_gets_sparse_data_dense(run):
    assert run("dataset=synthetic-sparse", "method=my_estimators.Nearest", "protocol.folds=2").status == 0


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("my_estimators.py", "1e-3", "1e+1"), ("my_constants.py", "2", "1"), ("mine.csv", "\n0.0,", "\n9.0,")],
)
def test_an_edit_invalidates_only_what_it_can_change(run, folder, file, old, new):
    words = [*MINE, "method=[my_estimators.Nearest,brknn]"]
    run(*words)
    before = scores()
    assert "5 fits made, 5 read" in run(*words, "methods.brknn._label_=Renamed").out
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    assert ("10 fits made" if file == "mine.csv" else "5 fits made, 5 read") in run(*words).out
    assert not scores().equals(before)


@pytest.mark.parametrize("change", ["seed=1", "methods.brknn.n_neighbors=3", "protocol.splitter=mulan"])
def test_a_changed_setting_is_never_served_from_the_store(run, change):
    run(*MINE, "method=brknn")
    assert "5 fits made, 0 read" in run(*MINE, "method=brknn", change).out


def test_a_grid_is_tuned_inside_each_training_fold(run, folder):
    (folder / "knn.yaml").write_text(
        "_target_: sklearn.neighbors.KNeighborsClassifier\n"
        "_grid_: {n_neighbors: [1, 5, 15]}\n_tune_metric_: f_micro\n"
    )
    assert run(*MINE, "method=knn").status == 0
    data, stored = read_dataset("mine.csv", 3), list(map(read_predictions, folder.glob("out/store/*/*.npz")))
    assert len(stored) == 5
    for fit in stored:
        train = [row for row in range(40) if row not in fit.rows]
        inner = KFold(3, shuffle=True, random_state=fit.info["seed"])
        search = GridSearchCV(
            KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]}, scoring="f1_micro", cv=inner
        )
        assert search.fit(data.X[train], data.Y[train]).best_params_ == fit.info["choices"]
        assert (search.predict(data.X[fit.rows]) == fit.predictions).all()


def test_compare_gives_what_the_command_gives_and_writes_nothing(run, folder):
    before = set(folder.iterdir())
    methods = {"mlknn": MLkNN(categorical_features="from_data"), "dummy": "dummy"}
    result = compare(methods, ["synthetic-mixed"], "cv5")
    assert set(folder.iterdir()) == before
    run("dataset=synthetic-mixed", "method=[mlknn,dummy]")
    assert_frame_equal(result.scores, scores(), check_dtype=False)


def test_an_unseeded_estimator_gets_the_folds_seed():
    first, second = (
        compare(ExtraTreesClassifier(3), load_dataset("synthetic-dense"), "cv5") for _ in range(2)
    )
    assert_frame_equal(first.scores, second.scores)


def test_compare_names_the_choices_for_a_misspelt_grid():
    with pytest.raises(ConfigError, match="Did you mean 'n_neighbors'"):
        compare(["mlknn"], ["synthetic-dense"], grids={"mlknn": {"neighbors": [1]}})


def test_a_warning_is_reported_once_and_never_from_a_warm_up(run, folder):
    write_table(folder / "long.csv", rows=500)
    (folder / "my_warner.py").write_text(
        "import warnings\nfrom my_estimators import Nearest\n\n"
        "class Warner(Nearest):\n"
        "    def fit(self, X, Y):\n"
        "        warnings.warn(f'saw {len(X)} rows', UserWarning if len(X) == 400 else RuntimeWarning)\n"
        "        return super().fit(X, Y)\n"
    )
    timed = "+variants.alone={of:Warner,folds:1,measure:time}"
    assert run("data=long.csv", "labels=3", "method=my_warner.Warner", timed).status == 0
    page = (folder / "out/report.html").read_text("utf-8")
    assert page.count("Warning: saw") == page.count("saw 400 rows") == 1


@pytest.mark.parametrize("dataset", ["synthetic-dense", "synthetic-mixed"])
def test_the_categories_follow_their_columns_through_a_selector(dataset):
    data = load_dataset(dataset)
    kept = np.arange(data.X.shape[1])[::-2]
    selector = ColumnTransformer([("kept", "passthrough", kept)])
    piped = make_pipeline(selector, MLkNN(categorical_features="from_data"))
    narrow = Dataset(dataset, data.X[:, kept], data.Y, categorical=data.categorical[kept])
    assert narrow.categorical.any() == (dataset == "synthetic-mixed")
    expected = compare({"m": MLkNN(categorical_features="from_data")}, [narrow], "holdout")
    assert_frame_equal(compare({"m": piped}, [data], "holdout").scores, expected.scores)


def test_the_seed_covers_torch(monkeypatch):
    generator = random.Random()
    torch = SimpleNamespace(
        manual_seed=generator.seed, get_rng_state=generator.getstate, set_rng_state=generator.setstate
    )
    monkeypatch.setitem(sys.modules, "torch", torch)
    before = generator.getstate()
    with global_seed(7):
        assert generator.random() == random.Random(7).random()
    assert generator.getstate() == before
