"""The tagged table, from the command and from Python."""

import gc
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from sklearn.metrics import f1_score, hamming_loss, roc_auc_score

from mlknn_rw import train
from mlknn_rw.cli import _tagger
from mlknn_rw.model import _fitted, _tagging
from mlknn_rw.model._importance import _auc
from mlknn_rw.model._rows import read_rows
from tests.model.conftest import LABELS, WORDS, added, tickets, truth

PREDICT = "predict model=tickets.model output=tagged.csv"


def tagged():
    return pd.read_csv("tagged.csv", keep_default_na=False, float_precision="round_trip")


def test_the_command_writes_the_table_that_python_returns(model, run):
    assert "labelled rows" not in run(f"{PREDICT} data=new.csv")
    table, new = tagged(), pd.read_csv("new.csv")
    names = [f"{what}:{label}" for label in LABELS for what in ("predicted", "score")]
    assert list(table) == [*new, "predicted_tags", *names]
    assert_frame_equal(table, model.predict(new), check_exact=True)
    listed = table["predicted_tags"].str.get_dummies(", ")
    assert listed.to_numpy().tolist() == table.filter(like="predicted:").to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("shuffled.csv", lambda t, path: t.assign(extra=1).iloc[:, [3, 2, 0, 1]].to_csv(path, index=False)),
        ("upper.csv", lambda t, path: t.rename(columns=str.upper).to_csv(path, index=False)),
        ("german.csv", lambda t, path: t.to_csv(path, sep=";", decimal=",", index=False)),
        ("new.xlsx", lambda t, path: t.to_excel(path, index=False)),
        ("new.jsonl", lambda t, path: t.to_json(path, orient="records", lines=True)),
    ],
)
def test_the_layout_of_a_file_changes_no_prediction(model, run, name, save):
    save(new := pd.read_csv("new.csv"), name)
    run(f"{PREDICT} data={name}")
    assert_frame_equal(added(tagged()), added(model.predict(new)), check_exact=True)


def test_a_row_keeps_its_index_and_its_scores_in_any_company(model):
    new = tickets(30, seed=1)
    assert_frame_equal(model.predict(new.iloc[[20, 3]]), model.predict(new).iloc[[20, 3]], atol=1e-7, rtol=0)


def test_new_words_new_categories_and_blanks_are_fine(model):
    new = pd.DataFrame({"text": ["zebra refund", None], "channel": ["fax", None], "amount": [None, None]})
    with pytest.warns(UserWarning, match="every feature is missing in 1 row"):
        assert model.predict(new)["predicted_tags"][0] == "billing"


def test_labels_are_scored_over_all_batches_as_scikit_learn_does(run, monkeypatch):
    monkeypatch.setattr(_fitted, "_BATCH_ROWS", 16)
    (new := tickets(50, seed=1)).to_csv("labelled.csv", index=False)
    lines = run(f"{PREDICT} data=labelled.csv").splitlines()
    printed = {words[0]: float(words[1]) for line in lines if line[:2] == "  " and (words := line.split())}
    predicted = tagged().filter(like="predicted:")
    assert printed["f_macro"] == round(f1_score(truth(new), predicted, average="macro"), 4)
    assert printed["hamming_loss"] == round(hamming_loss(truth(new), predicted), 4)
    assert tagged()["text"].tolist() == new["text"].tolist()


def test_rows_that_are_not_tagged_yet_can_be_left_out_of_the_scores(run):
    new = tickets(20, seed=1)
    new.assign(tags=new["tags"][:8]).to_csv("half.csv", index=False)
    assert "pass unknown=mask" in run(f"{PREDICT} data=half.csv")
    assert "On 8 labelled rows" in run(f"{PREDICT} data=half.csv unknown=mask") and len(tagged()) == 20


def test_cells_stay_as_written_and_no_text_becomes_a_formula(run):
    Path("odd.csv").write_text("text,channel,amount,zip,=note\n=1+1,@mail,-1.50,007,-5 kg\n")
    run(f"{PREDICT} data=odd.csv")
    header, row = Path("tagged.csv").read_text().splitlines()
    assert header.startswith("text,channel,amount,zip,'=note,")
    assert row.startswith("'=1+1,'@mail,-1.50,007,-5 kg,")


def test_typed_cells_are_written_as_they_were(run):
    rows = [
        '{"text": "refund", "channel": null, "amount": 0.1, "id": 1152921504606846977, "more": ["=a", 1]}',
        '{"text": "parcel", "channel": "mail", "amount": null, "id": 2, "more": {"b": true}}',
    ]
    Path("typed.jsonl").write_text("\n".join(rows))
    run(f"{PREDICT} data=typed.jsonl")
    assert pd.read_csv("tagged.csv", dtype=str, keep_default_na=False).to_numpy()[:, :5].tolist() == [
        ["refund", "", "0.1", "1152921504606846977", '["=a", 1]'],
        ["parcel", "mail", "", "2", '{"b": true}'],
    ]


def test_a_sparse_file_is_written_out_in_full(run):
    Path("train.svm").write_text("".join(f"{n % 2},2 {1 + n % 2}:{n + 1} 3:0.5\n" for n in range(30)))
    Path("new.svm").write_text("0 1:2.5\n1 2:7 3:-1\n")
    run("train data=train.svm model=m method=mlknn protocol=holdout n_jobs=1")
    run("predict model=m data=new.svm output=tagged.csv")
    assert tagged().iloc[:, :3].to_numpy().tolist() == [[2.5, 0, 0], [0, 7, -1]]


def test_tags_that_hold_a_separator_are_listed_as_json():
    table = pd.DataFrame({"size": np.arange(40) / 7, "small, light": [1] * 20 + [0] * 20, "any": 1})
    model = train(table, "mlknn", labels=2)
    assert model.predict(table[:1])["predicted_tags"][0] == '["any", "small, light"]'


def test_a_tagged_table_can_be_tagged_again(run):
    run("predict model=tickets.model data=new.csv output=first.csv")
    run(f"{PREDICT} data=first.csv")
    assert tagged()["previous:score:billing"].tolist() == tagged()["score:billing"].tolist()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("data=new.csv output=./new.csv", "is an input"),
        ("data=new.csv output=tickets.model", "is an input"),
        ("data=new.csv output=tickets.csv", "is not a table that predict wrote"),
        ("data=new.csv output=tagged.xlsx", "must end in .csv"),
        ("data=new.csv", "needs output=FILE"),
        ("data=short.csv output=tagged.csv", "lacks 'amount'"),
        ("data=absent.csv output=tagged.csv", "no such file"),
        ("data=new.csv output=tagged.csv explain=maybe", "explain"),
        ("data=new.csv output=tagged.csv min_precision=0.9", "train again"),
    ],
)
def test_a_slip_gets_one_line_and_changes_no_file(run, folder, words, message):
    pd.read_csv("new.csv").drop(columns="amount").to_csv("short.csv", index=False)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert message in run(f"predict model=tickets.model {words}", 2)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_an_interrupted_run_leaves_the_earlier_output(run, folder, monkeypatch):
    run(f"{PREDICT} data=new.csv")
    before, whole = {file: file.read_bytes() for file in folder.iterdir()}, _tagging.Tagging._batch

    def first_batch_only(self, rows):
        if rows.start:
            raise KeyboardInterrupt
        return whole(self, rows)

    monkeypatch.setattr(_fitted, "_BATCH_ROWS", 64)
    monkeypatch.setattr(_tagging.Tagging, "_batch", first_batch_only)
    assert "Nothing was written" in run(f"{PREDICT} data=tickets.csv", 130)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_ten_times_the_rows_need_no_more_memory_than_their_table(run, monkeypatch):
    """With 51 labels, the scores alone of all rows would take more than the table."""
    monkeypatch.setattr(_fitted, "_BATCH_ROWS", 50)
    table = tickets(100)
    tags = [f"t{n % 50}, all" for n in range(100)]
    train(table.assign(tags=tags), "mlknn", labels="tags", protocol="holdout").save("m")

    def read_and_then_trace(*arguments, **keywords):
        rows = read_rows(*arguments, **keywords)
        gc.collect()
        tracemalloc.start()
        return rows

    def peak(copies):
        """Beyond the model and the table."""
        pd.concat([table] * copies).to_csv("rows.csv", index=False)
        try:
            run("predict model=m data=rows.csv output=tagged.csv")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    run("predict model=m data=tickets.csv output=tagged.csv")  # imports would count as memory
    monkeypatch.setattr(_tagger, "read_rows", read_and_then_trace)
    small, large = peak(1), peak(10)
    assert large - small < pd.read_csv("rows.csv", dtype=object).memory_usage(deep=True).sum()


@pytest.mark.parametrize("method", ["label_adaptive", "logistic"])
def test_an_explanation_names_the_telling_word_and_rows_with_the_tag(method):
    model = train(rows := tickets(200), method, labels="tags", protocol="holdout")
    new = pd.DataFrame({"text": ["hello my refund please"], "channel": "mail", "amount": 55.5})
    ((_, label, score, features, examples),) = model.explain(new).itertuples(index=False)
    without = model.predict(new.assign(text="hello my please"))["score:billing"][0]
    assert label == "billing" and next(iter(features)) == "text:refund"
    assert features["text:refund"] == pytest.approx(score - without, abs=1e-6)
    assert len(examples) == 3 and rows["tags"][examples].str.contains("billing").all()
    assert model.explain(new, "account")["label"].tolist() == ["account"]


def test_the_command_explains(run):
    run(f"{PREDICT} data=new.csv explain=true")
    for tags, explanation in tagged()[["predicted_tags", "explanation"]].to_numpy():
        assert [part.partition(":")[0] for part in explanation.split(" | ")] == tags.split(", ")


def test_labels_are_described_by_name(model):
    table = model.describe_labels()
    assert table["positives"].tolist() == truth(tickets(200)).sum(axis=0).tolist()
    causes = WORDS | {"billing": [*WORDS["billing"], "amount"]}
    assert all(table["key_feature"][label].removeprefix("text:") in causes[label] for label in LABELS)


@pytest.mark.parametrize("data", [None, tickets(300, seed=1)], ids=["held out", "given"])
def test_importance_finds_the_columns_that_made_the_labels(model, data):
    table = model.column_importance(data)
    assert list(table) == LABELS and (table.idxmax() == "text").all()
    assert table.loc["amount"].idxmax() == "billing" and (table.loc["channel"].abs() < 0.03).all()


def test_the_auc_of_importance_leaves_unknown_labels_out():
    rng = np.random.default_rng(0)
    Y, scores = rng.choice([0, 1, np.nan], (60, 3)), rng.integers(0, 5, (60, 3)) / 4
    expected = [roc_auc_score(y[y >= 0], s[y >= 0]) for y, s in zip(Y.T, scores.T, strict=True)]
    assert_allclose(_auc(Y, scores), expected)
