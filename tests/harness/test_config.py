"""A slip ends the command before any fit, and what is no slip goes through."""

from pathlib import Path

import pytest
import yaml
from hydra.core.config_store import ConfigStore

from mlknn_rw import ConfigError
from mlknn_rw.api._pipeline import make_job
from mlknn_rw.config._catalogue import GROUPS, Catalogue, shipped
from mlknn_rw.config._compose import compose_job

MINE = ["data=mine.csv", "labels=3"]
STUDY = "defaults:\n  - override /dataset: [synthetic-dense, flags]\n  - override /method: [dummy, mlknn]\n"


def study(*words):
    return make_job(compose_job(list(words), Catalogue([Path()]))).study


def estimator(*words, dataset="flags", method):
    return study(*words).runs[dataset, method].spec.estimator


@pytest.mark.parametrize("name", shipped("experiment"))
def test_a_shipped_experiment_has_no_slip_even_when_narrowed(name):
    whole = study(f"experiment={name}")
    assert whole.warnings == [] and len(whole.methods) > 1
    narrowed = study(f"experiment={name}", "dataset=birds", "method=dummy")
    assert {method.base for method in narrowed.methods.values()} == {"dummy"}
    assert list(narrowed.sources) == ["birds"]


def test_every_dataset_can_be_chosen():
    assert list(study(f"dataset=[{','.join(shipped('dataset'))}]", "method=dummy").sources) == shipped(
        "dataset"
    )


@pytest.mark.parametrize(("group", "name"), [(g, n) for g in GROUPS[3:] for n in shipped(g)])
def test_a_choice_gives_the_values_in_its_file(group, name):
    chosen = getattr(study("dataset=flags", "method=dummy", f"{group}={name}").config, group)
    in_file = yaml.safe_load((Path(__file__).parents[2] / "conf" / group / f"{name}.yaml").read_text())
    assert vars(chosen) == {**vars(type(chosen)(**in_file)), **in_file}


@pytest.mark.parametrize(
    ("end", "change"), [("micro", {"target": "f_micro"}), ("no_kriging", {"kriging": False})]
)
def test_a_derived_method_is_its_base_with_one_change(end, change):
    base, derived = (
        estimator("dataset=flags", f"method={name}", method=name).get_params()
        for name in ("label_adaptive", f"label_adaptive_{end}")
    )
    assert derived == {**base, **change} != base


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([*MINE, "method=mlkn"], "Did you mean 'mlknn'"),
        (["dataset=[yeast,sceen]", "method=mlknn"], "Did you mean 'scene'"),
        ([*MINE, "method=mlknn", "methods.mlknn.n_neighbours=3"], "Did you mean 'n_neighbors'"),
        ([*MINE, "method=ecc", "methods.ecc.estimator.smothing=3"], "Did you mean 'smoothing'"),
        ([*MINE, "method=mlknn", "methods.brknn.n_neighbors=3"], "Choose from: mlknn."),
        ([*MINE, "method=mlknn", "protocol.fold=3"], "Did you mean 'folds'"),
        ([*MINE, "metod=mlknn"], "Did you mean 'method'"),
        ([*MINE, "method=mlknn", "metrics=[f_marco]"], "Did you mean 'f_macro'"),
        ([*MINE, "method=my_estimators.Nerest"], "Did you mean 'Nearest'"),
        ([*MINE, "method=nowhere.Thing"], "cannot import nowhere.Thing"),
        ([*MINE, "method=mlknn,brknn"], "add -m"),
        ([*MINE, "method=mlknn", "protocol.folds=41"], "mine.csv: it has 40 rows, too few for 41 folds"),
        ([*MINE, "method=mlknn", "protocol.folds=1"], "at least 2"),
        (["data=gone.csv", "method=mlknn"], "gone.csv"),
        (["method=mlknn"], "Name some data"),
        (MINE, "Name a method"),
        (["yeast"], "KEY=VALUE"),
        ([*MINE, "method=mlknn", "methods.mlknn._gird_={n_neighbors:[1]}"], "Did you mean '_grid_'"),
        ([*MINE, "method=mlknn", "+datasets.yeats.path=a.csv"], "Did you mean 'yeast'"),
        ([*MINE, "method=mlknn", "control=mlkn"], "Did you mean 'mlknn'"),
        ([*MINE, "method=mlknn", "time_limit=0"], "time_limit must be"),
        (["data=mine.csv", "lables=3", "method=mlknn"], "Did you mean 'labels'"),
        ([*MINE, "method=mlknn", "seed=one"], "seed must be a whole number"),
        ([*MINE, "method=mlknn", "~seed"], "seed needs a value"),
        ([*MINE, "method=mlknn", "~method=brknn"], "Choose from: mlknn"),
        ([*MINE, "method=mlknn", "conventions=mulam"], "Did you mean 'mulan'"),
        ([*MINE, "method=mlknn", "tables.decimal=2"], "Did you mean 'decimals'"),
        ([*MINE, "method=mlknn", "hydra.run.dir=x"], "output=DIR"),
        ([*MINE, "method=mlknn", "+hydra.sweeper.params={seed:1}"], "-m KEY=A,B"),
        ([*MINE, "method=mlknn", "hydra/launcher=joblib"], "n_jobs=N"),
        (["-m", *MINE, "method=glob(zz*)"], "gives no value"),
        (["-m", *MINE, "method=mlknn", "seed=interval(0,1)"], "list the values"),
    ],
)
def test_a_slip_gets_one_line(run, words, expected):
    outcome = run(*words)
    assert outcome.status == 2 and expected in outcome.err and outcome.err.count("\n") == 1


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        ("variants: {k: {of: dummy, sets: {strategy: uniform}}}", "'set'"),
        ("variants: {k: {of: dumy}}", "'dummy'"),
        ("variants: {k: {of: dummy, datasets: [flgas]}}", "'flags'"),
        ("variants: {k: {of: mlknn, set: {n_neighbours: 1}}}", "'n_neighbors'"),
        ("variants: {k: {of: mlknn, vary: {n_neighbors: [1], ties: [first]}}}", "one key"),
        ("variants: {k: {of: mlknn, set: {estimator.k: 1}}}", "Unknown key"),
        ("variants: {k: {of: mlknn, set: {protocol.folds: 3}}}", "protocol.train_fraction"),
        ("variants: {k: {of: mlknn, measure: tme}}", "'time'"),
        ("variants: {k: {of: mlknn, label: '{name}'}}", "{method}"),
        ("settings: {synthetic_dense: {dummy: {strategy: uniform}}}", "'synthetic-dense'"),
        ("settings: {all: {dumy: {strategy: uniform}}}", "'dummy'"),
        ("settings: {yeast: {mlknn: {smothing: 1}}}", "'smoothing'"),
        ("methods: {mlkn: {smoothing: 2}}", "'mlknn'"),
        ("outputs: {score: {}}", "'scores'"),
        ("outputs: {scores: {methods: [dumy]}}", "'dummy'"),
        ("outputs: {scores: {datasets: [flgas]}}", "'flags'"),
        ("outputs: {scores: {metrics: [f_marco]}}", "'f_macro'"),
        ("outputs: {scores: {views: [like_for_lik]}}", "'like_for_like'"),
        ("outputs: {scores: {transposd: true}}", "'transpose'"),
        ("outputs: {scores: {memory: true}}", "Unknown key"),
        ("outputs: {../up: {kind: scores}}", "plain file name"),
        ("outputs: {verdicts: {}}", "needs a `paper`"),
        ("outputs: {sweep: {methods: [dummy]}}", "`vary`"),
        ("views: {v: {title: v, rules: {fill_emtpy: true}}}", "'fill_empty'"),
        ("views: {v: {title: v, rules: {fill_empty: 'no'}}}", "true or false"),
        ("views: {v: {title: v, by_method: {mlknn: {g_mean: rate}}}}", "'rates'"),
        ("views: {v: {title: v, by_method: {mlkn: {}}}}", "'mlknn'"),
        ("like_for_like: {dummy: mlkn}", "'mlknn'"),
        ("aside: [dumy]", "'dummy'"),
        ("slow: {flags: [dumy]}", "'dummy'"),
        ("paper: {printed: mlrwkn, columns: {}}", "'mlrwknn'"),
        ("group: patient", "'groups'"),
        ("method: [brknn]", "override /method"),
        ("hydra: {run: {dir: x}}", "output=DIR"),
    ],
)
def test_a_slip_in_any_section_is_refused_before_any_fit(run, folder, section, expected):
    (folder / "study.yaml").write_text(f"{STUDY}{section}\n")
    outcome = run("experiment=study.yaml", figures=True)
    assert outcome.status == 2 and expected in outcome.err and outcome.err.count("\n") == 1
    assert not (folder / "out").exists()


def test_a_name_that_exists_but_is_not_selected_is_no_slip(folder):
    (folder / "near.yaml").write_text("_target_: sklearn.neighbors.KNeighborsClassifier\n")
    (folder / "study.yaml").write_text(
        "defaults:\n  - override /method: [near, mlknn]\ndata: [mine.csv, other.csv]\nlabels: 3\n"
        "methods: {near: {n_neighbors: 3}}\nsettings: {other: {near: {p: 1}}}\naside: [near]\n"
        "variants: {p: {of: near, vary: {p: [1, 2]}}}\noutputs: {scores: {methods: [near_p_1, p, mlknn]}}\n"
    )
    assert list(study("experiment=study.yaml", "method=mlknn", "data=mine.csv").runs) == [("mine", "mlknn")]


def test_a_key_of_ones_own_is_allowed_only_if_something_uses_it(run):
    words = [*MINE, "method=dummy", "+name=Mine", "methods.dummy._label_=${name}"]
    assert run(*words).status == 0
    assert run(*words, "+sed=3")[::2] == (2, "Error: Nothing uses the key 'sed'. Did you mean 'seed'?\n")


@pytest.mark.parametrize("name", ["mlp", "mlknn", "label_adaptive_micro"])
@pytest.mark.parametrize("place", [".", "method", "conf/method"])
def test_a_users_file_with_a_shipped_name_is_refused(run, folder, name, place):
    (folder / place).mkdir(parents=True, exist_ok=True)
    (folder / place / f"{name}.yaml").write_text("_target_: sklearn.dummy.DummyClassifier")
    for choice in (name, f"{place}/{name}.yaml"):
        assert "give yours another name" in run(*MINE, f"method={choice}").err


def test_two_files_of_one_name_are_refused_and_a_file_of_another_group_is_no_clash(run, folder):
    (folder / "method").mkdir()
    for place in (".", "method"):
        (folder / place / "near.yaml").write_text("_target_: my_estimators.Nearest")
    assert "are both called 'near'" in run(*MINE, "method=near").err
    (folder / "benchmark.yaml").write_text("title: mine")
    assert "built-in experiment" in run("experiment=benchmark").err
    (folder / "dummy.yaml").write_text("title: an experiment")
    assert run(*MINE, "method=dummy").status == 0


@pytest.mark.parametrize("name", ["jaccard", "f_macro", "ndcg_at_7"])
def test_a_users_metric_under_a_built_in_name_is_refused(run, folder, name):
    (folder / "my_metrics.py").write_text(f"def {name}(Y, scores, predictions): return 42.0")
    assert "is a built-in metric" in run(*MINE, "method=dummy", f"metrics=[my_metrics.{name}]").err


def test_a_long_list_of_accented_names_is_no_file_name(run):
    assert run("--cfg", "job", f"labels=[{','.join(f'catégorie_{at}' for at in range(25))}]").status == 0


def test_a_pipelines_parameter_is_set_in_scikit_learns_spelling(folder):
    (folder / "piped.yaml").write_text(
        "_target_: sklearn.pipeline.make_pipeline\n"
        "_grid_: {pca__n_components: [1, 2], mlknn__n_neighbors: [1, 2]}\n"
        "_args_: [{_target_: sklearn.decomposition.PCA}, {_target_: mlknn_rw.MLkNN}]"
    )
    words = ["dataset=flags", "method=piped", "+variants.k={set:{pca__n_components:3}}"]
    spec = study(*words).runs["flags", "piped_k"].spec
    assert spec.estimator[0].n_components == 3
    assert spec.tuning.candidates == [{"mlknn__n_neighbors": 1}, {"mlknn__n_neighbors": 2}]
    with pytest.raises(ConfigError, match="Did you mean 'pca__n_components'"):
        study(*words[:2], "methods.piped.pca__n_component=3")


def test_a_bad_value_is_foreseen(run):
    outcome = run(*MINE, "method=[mlknn,dummy]", "methods.mlknn.ties=frist")
    assert outcome.status == 1 and outcome.err.startswith("Warning: mlknn will fail: ties must be")


def test_a_value_on_the_command_line_beats_an_experiments_setting():
    assert estimator("experiment=mlrwknn", method="mlrwknn").n_neighbors == 23
    assert estimator("experiment=mlrwknn", "methods.mlrwknn.n_neighbors=7", method="mlrwknn").n_neighbors == 7


@pytest.mark.parametrize(
    ("words", "section", "column"),
    [
        (["methods.g.estimator.n_neighbors=1"], "", "g"),
        (["methods.g.estimator={n_neighbors:1}"], "", "g"),
        ([], "methods: {g: {estimator: {n_neighbors: 1}}}", "g"),
        ([], "settings: {flags: {g: {estimator.n_neighbors: 1}}}", "g"),
        ([], "variants: {v: {set: {estimator.n_neighbors: 1}}}", "g_v"),
        ([], "variants: {v: {vary: {estimator.n_neighbors: [1]}}}", "g_v_1"),
    ],
)
def test_a_given_value_beats_the_grid_and_the_rest_is_still_tuned(folder, words, section, column):
    (folder / "g.yaml").write_text(
        "_target_: mlknn_rw.ECC\nestimator: {_target_: mlknn_rw.MLkNN}\n"
        "_grid_: {estimator__n_neighbors: [5, 10], n_chains: [2, 3]}\n"
    )
    (folder / "study.yaml").write_text(f"title: mine\n{section}\n")
    spec = study("experiment=study.yaml", "dataset=flags", "method=g", *words).runs["flags", column].spec
    assert spec.estimator.estimator.n_neighbors == 1
    assert spec.tuning.candidates == [{"n_chains": 2}, {"n_chains": 3}]


def test_a_grid_added_to_a_shipped_method_beats_that_methods_file():
    runs = study("dataset=flags", "method=mlknn", "methods.mlknn._grid_={n_neighbors:[1,2]}").runs
    assert runs["flags", "mlknn"].spec.tuning.candidates == [{"n_neighbors": 1}, {"n_neighbors": 2}]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["experiment=study.yaml", "+method=brknn"], ["dummy", "mlknn", "brknn"]),
        (["+method=[brknn,dummy]", "experiment=study.yaml", "+method=lp"], ["dummy", "mlknn", "brknn", "lp"]),
        (["experiment=study.yaml", "method=lp", "+method=brknn"], ["lp", "brknn"]),
        (["experiment=study.yaml", "~method=dummy"], ["mlknn"]),
        (["dataset=flags", "+method=brknn"], ["brknn"]),
    ],
)
def test_plus_adds_a_method_and_tilde_takes_one_away(folder, words, expected):
    (folder / "study.yaml").write_text(STUDY + "methods: {mlknn: {n_neighbors: 3}}\n")
    made = study(*words)
    assert list(made.methods) == expected
    if "mlknn" in expected:
        assert made.runs["flags", "mlknn"].spec.estimator.n_neighbors == 3


@pytest.mark.parametrize("parent", ["demo", "/experiment: demo", "/experiment/demo"])
def test_an_experiment_inherits_from_a_shipped_one(folder, parent):
    (folder / "study.yaml").write_text(
        f"defaults:\n  - {parent}\n  - override /method: [dummy, lp]\nmetrics: [f_micro]\n"
    )
    mine, demo = study("experiment=study.yaml"), study("experiment=demo")
    assert (list(mine.methods), mine.shown) == (["dummy", "lp"], ["f_micro"])
    assert (mine.sources, mine.config.protocol) == (demo.sources, demo.config.protocol)


def test_interpolations_name_the_output(run, folder):
    assert run(*MINE, "method=dummy", "seed=4", "output=runs/${now:%Y}_${seed}").status == 0
    assert len(list(folder.glob("runs/2???_4/report.html"))) == 1
    assert run("-m", *MINE, "method=dummy", "seed=choice(1,2)", "output=seeds/s${seed}").status == 0
    assert all((folder / "seeds" / name).exists() for name in ("s1/scores.csv", "s2/scores.csv", "sweep.csv"))


def test_glob_sweeps_over_the_choices_that_match(run):
    printed = run("-m", *MINE, "method=glob(mlknn*,exclude=*tuned)", "--cfg", "job").out
    assert [list(job["methods"]) for job in yaml.safe_load_all(printed)] == [["mlknn"], ["mlknn_standard"]]


def test_a_label_shows_the_base_learner_outside_a_papers_tables():
    tree = "methods.ecc.estimator={_target_:sklearn.tree.DecisionTreeClassifier}"
    labels = [method.label for method in study("dataset=flags", "method=[ecc,lp_corrected]").methods.values()]
    assert labels == ["ECC (ML-kNN)", "LP (C4.5, corrected)"]
    assert (
        study("dataset=flags", "method=ecc", "~methods.ecc.estimator", tree).methods["ecc"].label
        == "ECC (DecisionTree)"
    )
    assert study("experiment=csmlaknn").methods["ecc"].label == "ECC"


def test_hydras_store_is_left_as_the_caller_had_it(monkeypatch):
    store, theirs = ConfigStore.instance(), {"theirs.yaml": None}
    monkeypatch.setitem(store.repo, "method", dict(theirs))
    assert "clr_corrected" in study("experiment=demo", "method=clr_corrected").methods
    assert store.repo["method"] == theirs and "experiment" not in store.repo


PIPED = """
_target_: sklearn.pipeline.make_pipeline
_args_: [{_target_: sklearn.impute.KNNImputer}, {_target_: mlknn_rw.MLkNN}]
mlknn__smoothing: 2
_grid_: {mlknn__n_neighbors: [1, 2]}
"""


@pytest.mark.parametrize("key", ["_args_.1.smoothing", "mlknn__smoothing"])
def test_a_later_value_wins_in_either_spelling_and_another_steps_grid_stays(folder, key):
    (folder / "piped.yaml").write_text(PIPED)
    (folder / "study.yaml").write_text(f"variants: {{v: {{set: {{{key}: 4, _args_.0.n_neighbors: 3}}}}}}")
    runs = study("experiment=study.yaml", "dataset=flags", "method=piped", f"methods.piped.{key}=3").runs
    assert [run.spec.estimator[1].smoothing for run in runs.values()] == [3, 4]
    assert len(runs["flags", "piped_v"].spec.tuning.candidates) == 2


def test_dataset_narrows_an_experiment_that_says_how_to_read_another(folder):
    (folder / "study.yaml").write_text(STUDY + "datasets: {flags: {drop: [zone]}}")
    assert list(study("experiment=study.yaml", "dataset=emotions").sources) == ["emotions"]


def test_a_users_protocol_or_module_that_would_be_passed_over_is_refused(run, folder):
    (folder / "protocol").mkdir()
    (folder / "protocol/ordered.yaml").write_text("{splitter: ordered, folds: 3}")
    assert "give yours another name" in run(*MINE, "method=dummy", "protocol=ordered").err
    (folder / "arff.py").write_text("class Mine: pass")
    assert "which is imported instead" in run(*MINE, "method=arff.Mine").err
