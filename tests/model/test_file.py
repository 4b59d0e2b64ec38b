"""A model file keeps its predictions, opens in later releases, and runs no code."""

import json
import sys
import warnings
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from mlknn_rw import MLkNN, ModelError, load_dataset, load_model, read_dataset, train
from mlknn_rw.model import _file
from tests.model import format_1
from tests.model.conftest import tickets

PREDICT = "predict data=new.csv output=tagged.csv"
NEW = tickets(30, seed=1)


def opened(path, **arguments):
    """The model, and its warnings as one text."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        return load_model(path, **arguments), " ".join(str(one.message) for one in caught)


def edit(members=None, **about):
    """Writes edited.model: tickets.model with other members, or with other keys in its tagger.json."""
    with ZipFile("tickets.model") as old, ZipFile("edited.model", "w") as new:
        contents = {name: old.read(name) for name in old.namelist()}
        contents["tagger.json"] = json.dumps(json.loads(contents["tagger.json"]) | about)
        for name, content in (contents | (members or {})).items():
            new.writestr(name, content)
    return "edited.model"


def test_the_default_model_opens_without_a_fit_and_predicts_the_same(model, folder):
    loaded, told = opened("tickets.model")
    assert told == "" and repr(loaded) == repr(model)
    assert_frame_equal(loaded.predict(NEW, explain=True), model.predict(NEW, explain=True), check_exact=True)
    assert_frame_equal(loaded.describe_labels(), model.describe_labels())


@pytest.mark.parametrize(
    "method", ["label_adaptive", "mlknn", "logistic", "extra_trees", "skmultilearn_chain"]
)
@pytest.mark.filterwarnings("ignore:The fitted state")
def test_loading_and_refitting_give_identical_predictions(method, tmp_path):
    model = train(tickets(60), method, labels="tags", protocol="holdout", seed=3)
    before = model.predict(NEW)
    model.save(tmp_path / "m")
    for refit in (False, True):
        loaded, told = opened(tmp_path / "m", refit=refit)
        assert "differs" not in told
        assert_frame_equal(loaded.predict(NEW), before, check_exact=True)


def test_a_sparse_table_with_weights_is_kept(tmp_path):
    data = load_dataset("synthetic-sparse").take(slice(80)).replace(sample_weight=np.arange(80) % 3 + 1.0)
    (model := train(data, "extra_trees", protocol="holdout")).save(tmp_path / "m")
    loaded, _ = opened(tmp_path / "m", refit=True)
    assert (loaded.data.X != data.X).nnz == 0
    assert_array_equal(loaded.data.sample_weight, data.sample_weight)
    assert_frame_equal(loaded.predict(data.X[:9]), model.predict(data.X[:9]), check_exact=True)


def test_a_model_holds_its_training_texts_but_no_identifier_group_dropped_column_or_test_row(run):
    def table(rows, seed, word):
        found = tickets(rows, seed).assign(id=[f"secret{seed}-{n}" for n in range(rows)], note="secret")
        return found.assign(
            text=found["text"] + f" {word}", who=[f"secret{seed} {n // 2}" for n in range(rows)]
        )

    table(60, 0, "kept").to_csv("old.csv", index=False)
    table(20, 1, "secret").to_csv("test.csv", index=False)
    run("train data=old.csv test=test.csv labels=tags drop=note groups=who model=m n_jobs=1")
    with ZipFile("m") as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert content.count(b" kept") == 60 and b"secret" not in content


def test_after_an_upgrade_it_is_refitted_until_it_is_saved_again(model, folder, monkeypatch):
    monkeypatch.setattr(_file, "code_digest", lambda: "later")
    loaded, told = opened("tickets.model")
    assert "other versions" in told and "differs" not in told
    assert_frame_equal(loaded.predict(NEW), model.predict(NEW), check_exact=True)
    loaded.save("tickets.model")
    assert opened("tickets.model")[1] == ""


def test_a_refit_that_predicts_otherwise_says_so(folder):
    assert "the new fit differs" in opened(edit(settings={"_target_": "mlknn_rw.MLkNN"}), refit=True)[1]


@pytest.mark.parametrize("refit", [False, True])
def test_the_committed_model_of_format_1_opens(refit):
    """The learner may improve, so this holds it to the stored table and to clear cases, not to scores."""
    model, _ = opened(format_1.PATH, refit=refit)
    data = read_dataset(format_1.table(), **format_1.READING)
    assert model.method == "label_adaptive" and model.estimator.target == "f_micro"
    assert_frame_equal(model.data.frame, data.frame)
    for part in ("Y", "known", "groups", "label_names"):
        assert_array_equal(getattr(model.data, part), getattr(data, part))
    assert set(model.data.schema["kinds"]) == {"note", "shop", "sold", "wait", "extras", "shape"}
    assert model.expected.loc["f_micro", "value"] == 1 and "from 47 held-out" in repr(model)
    new = format_1.table(seed=1)[4:12]
    assert [set(tags.split(", ")) for tags in model.predict(new)["predicted_tags"]] == [
        set(tags.split(", ")) for tags in new["tags"]
    ]


def test_a_class_of_ones_own_is_not_even_imported_until_it_is_trusted(run, monkeypatch):
    Path("own_tree.py").write_text(
        "from pathlib import Path\nfrom sklearn.tree import DecisionTreeClassifier\n"
        "Path('imported').touch()\nclass Mine(DecisionTreeClassifier): pass\n"
    )
    line = "train data=tickets.csv labels=tags model=m method=own_tree.Mine n_jobs=1"
    assert "trusted=[own_tree.Mine]" in run(line)
    monkeypatch.delitem(sys.modules, "own_tree")
    Path("imported").unlink()
    assert "'own_tree.Mine'" in run(f"{PREDICT} model=m", 2)
    assert "'own_tree.Mine'" in run(f"{PREDICT} model=m trusted=[own_tree.Other]", 2)
    assert not Path("imported").exists()
    assert "differs" not in run(f"{PREDICT} model=m trusted=[own_tree.Mine]")
    assert len(pd.read_csv("tagged.csv")) == 30


def test_a_function_needs_trust_and_a_lambda_cannot_be_saved(tmp_path):
    def trained(function):
        method = make_pipeline(FunctionTransformer(function), MLkNN())
        return train(tickets(40), method, labels="tags", protocol="holdout")

    with pytest.warns(UserWarning) as caught:
        (model := trained(np.sqrt)).save(tmp_path / "m")
    assert "trusted=[numpy.sqrt]" in str(caught[-1].message)
    with pytest.raises(ModelError, match="numpy.sqrt"):
        load_model(tmp_path / "m")
    assert_frame_equal(opened(tmp_path / "m", trusted=[np.sqrt])[0].predict(NEW), model.predict(NEW))
    with pytest.raises(ModelError, match="use a function from a module"):
        trained(lambda X: X).save(tmp_path / "other")


MAKES_A_FOLDER = {"_target_": "os.mkdir", "path": "made"}


@pytest.mark.parametrize(
    "settings",
    [
        MAKES_A_FOLDER,
        {"_target_": "mlknn_rw.BinaryRelevance", "estimator": MAKES_A_FOLDER},
        {"_target_": "sklearn.preprocessing.FunctionTransformer", "func": {"_import_": "os.mkdir"}},
        {"_target_": "sklearn.pipeline.Pipeline", "steps": [], "memory": "made"},
        {"_target_": "sklearn.feature_extraction.text.CountVectorizer", "input": "filename"},
        {"_target_": "lightgbm.LGBMClassifier", "forcedsplits_filename": "made"},
    ],
)
def test_settings_that_could_run_code_or_open_files_are_refused(run, settings):
    assert "name it in trusted=" in run(f"{PREDICT} model={edit(settings=settings)}", 2)
    assert not Path("made").exists()


def test_a_fitted_state_with_a_function_in_it_is_not_read(model, folder):
    from skops.io import dumps

    loaded, told = opened(edit({"state.skops": dumps(FunctionTransformer(np.sqrt))}))
    assert "its fitted state cannot be used" in told
    assert_frame_equal(loaded.predict(NEW), model.predict(NEW))


def test_a_pickled_array_is_not_read(run):
    np.save(content := BytesIO(), np.array([{}]), allow_pickle=True)
    assert "allow_pickle" in run(f"{PREDICT} model={edit({'labels.npy': content.getvalue()})}", 2)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-5],
        lambda whole: whole[:200] + bytes(20) + whole[220:],
        lambda whole: whole[:-5000] + bytes(20) + whole[-4980:],
        lambda whole: b"text,tags\n",
    ],
)
def test_a_damaged_file_gets_one_line(run, model_bytes, damage):
    Path("m").write_bytes(damage(model_bytes))
    assert "damaged or cut off" in run(f"{PREDICT} model=m", 2)
    assert not Path("tagged.csv").exists()


def test_an_oversized_file_or_a_later_format_gets_one_line(run, monkeypatch):
    assert "needs a later mlknn-rw" in run(f"{PREDICT} model={edit(format=2)}", 2)
    monkeypatch.setenv("MLKNN_RW_LIMIT_FACTOR", "0.001")
    assert "over the limit of 500,000" in run(f"{PREDICT} model={edit({'numbers.npy': bytes(600_000)})}", 2)


def test_save_replaces_only_a_model_and_only_as_it_was_evaluated(folder):
    model = load_model("tickets.model")
    with pytest.raises(ModelError, match="is not a model"):
        model.save("tickets.csv")
    model.estimator.set_params(min_precision=0.9)
    with pytest.raises(ModelError, match="changed after it was evaluated"):
        model.save("tickets.model")


def test_a_damaged_schema_gets_one_line(run):
    with ZipFile("tickets.model") as archive:
        table = json.loads(archive.read("table.json"))
    table["schema"]["layout"] = None
    assert "damaged" in run(f"{PREDICT} model={edit({'table.json': json.dumps(table)})}", 2)


def test_a_blend_on_words_opens_without_a_fit(folder):
    rng, table = np.random.default_rng(0), tickets(100)
    table["text"] += [f" word{a} word{b}" for a, b in rng.integers(60, size=(100, 2))]
    model = train(table, "blend", labels="tags", protocol="holdout")
    assert model.estimator.named_estimators_["kernel_ridge"]._scaler.bag_of_words
    model.save("blend.model")
    loaded, told = opened("blend.model")
    assert told == ""
    assert_frame_equal(loaded.predict(NEW), model.predict(NEW))
