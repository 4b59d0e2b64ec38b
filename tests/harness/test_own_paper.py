"""`paper:` with a user's own printed table."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlknn_rw import read_predictions

TABLE = """dataset,method,metric,mean,std
mine,Theirs,f_macro,0.10,0.01
mine,brknn,f_macro,0.60,0.30
mine,Closed source,f_macro,0.20,0.03
"""
STUDY = """
defaults:
  - override /method: [mlknn, brknn]
data: mine.csv
labels: 3
paper:
  printed: printed.csv
  columns: {Theirs: mlknn, Closed source: null}
"""
OUTPUTS = "outputs: {agreement: {}, verdicts: {}, beside: {}, claims: {}}\n"


@pytest.fixture
def compare(run, folder):
    def compare(table=TABLE, more="", outputs=OUTPUTS):
        (folder / "printed.csv").write_text(table, encoding="utf-8", newline="")
        (folder / "study.yaml").write_text(STUDY + more + outputs, encoding="utf-8")
        return run("experiment=study.yaml", "metrics=[f_macro]", figures=True)

    return compare


def cells():
    return pd.read_csv("out/paper_comparison.csv", dtype={"printed": str})


@pytest.mark.slow
def test_cells_and_controls(compare, folder):
    assert compare(outputs="").status == 0
    found, summary = cells(), pd.read_csv("out/summary.csv").query("metric == 'f_macro'")
    assert list(found["printed"]) == ["0.10", "0.60", "0.20"]
    assert list(found["verdict"]) == ["differs", "close", "not run"]
    assert list(found["measured"][:2]) == list(summary["mean"]) == list(found["inferred"][:2])
    assert list(found["row_mean"]) == [0.4, 0.15, 0.35]

    table, votes = pd.read_csv("mine.csv").to_numpy(), []
    X, Y = table[:, :3], table[:, 3:].astype(int)
    for test in {tuple(read_predictions(file).rows) for file in (folder / "out/store").rglob("*.npz")}:
        train, test = np.setdiff1d(range(len(X)), test), list(test)
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(5)).fit(X[train], Y[train])
        votes.append(f1_score(Y[test], model.predict(X[test]), average="macro", zero_division=0))
    assert found["plain_vote"][0] == pytest.approx(np.mean(votes))

    overall = pd.read_csv("out/tables/agreement.csv").iloc[0]
    assert overall["Cells run"] == "2 of 3" and overall["Ours, as described"].startswith("50% / 50% / ")
    assert overall["Control: mean of the row's other printed cells"] == "50% / 0% / 0.375"
    beside = pd.read_csv("out/tables/beside.csv")
    assert list(beside["Theirs"]) == ["0.10 ± 0.01", f"{found['measured'][0]:.4f} ≠"]
    assert '<p class="conclusion">' in (folder / "out/report.html").read_text()


def test_a_table_as_a_spreadsheet_saves_it(compare):
    assert compare().status == 0
    clean = cells()
    untidy = (
        "\ufeff" + TABLE.replace(",", ";").replace("mine", " Mine").replace("dataset", "Dataset") + ";;;;\n"
    )
    assert compare(untidy.replace("\n", "\r\n")).status == 0
    assert cells().equals(clean)


def test_a_cell_printed_twice_counts_once_and_an_unknown_dataset_is_not_run(compare):
    rows = ["1,mine,Theirs,f_macro,0.1", "2,mine,Theirs,f_macro,0.1", "2,mien,Closed source,f_macro,0.3"]
    outcome = compare("\n".join(["table,dataset,method,metric,mean", *rows]))
    assert outcome.status == 0 and "The nearest is 'mine'" in outcome.err
    assert pd.read_csv("out/tables/agreement.csv")["Cells run"][0] == "1 of 2"
    folds = pd.read_csv("out/scores.csv").query("method == 'mlknn' and metric == 'f_macro'")["value"]
    assert cells()["unit"][0] == pytest.approx(folds.std() / np.sqrt(5))


def test_an_inferred_reading_is_labelled_and_changes_no_score(compare, folder):
    assert compare().status == 0
    before = (folder / "out/scores.csv").read_bytes()
    more = "  inferred: {brknn: {n_neighbors: 5, ties: first, scale: standard}}\n"
    assert compare(more=more).status == 0
    assert (folder / "out/scores.csv").read_bytes() == before
    theirs, brknn, _ = cells().itertuples()
    assert theirs.inferred == theirs.measured and brknn.inferred == brknn.plain_vote != brknn.measured
    for name in ("agreement", "verdicts", "beside"):
        assert "chosen after seeing the tables" in (folder / f"out/tables/{name}.md").read_text()


def test_names_stay_text_on_the_page(compare, folder):
    more = "  claims: {a: {says: <i>best</i>, note: <i>why</i>}}\n"
    assert compare(TABLE + "<i>x</i>,Theirs,f_macro,0.5,\n", more).status == 0
    page = (folder / "out/report.html").read_text()
    assert "<i>" not in page and 'href="#claim-1"' in page and 'id="claim-1"' in page


@pytest.mark.parametrize(
    ("old", "new", "more", "message"),
    [
        ("0.60", "60.1", "", "percentage"),
        ("0.60", "0.60 ± 0.3", "", "not a number"),
        ("0.30", "-0.3", "", "negative"),
        ("brknn,f_macro", "brknn,f_marco", "", "'f_macro'"),
        ("brknn,f_macro", "brknn,os.getcwd", "", "Unknown metric"),
        ("brknn", "brkn", "", "paper.columns"),
        ("brknn", "Theirs", "", "twice"),
        ("mean", "score", "", "no column 'mean'"),
        ("", "", "  inferred: {brknn: {n_neighbours: 5}}\n", "paper.inferred.brknn"),
        ("", "", "  claims: {a: {says: x}}\n", "tests is needed"),
        ("", "", "  claims: {a: {says: x, tests: {kind: plaec}}}\n", "'place'"),
        (
            "",
            "",
            "  claims: {a: {says: x, tests: {kind: better, methods: mlknn, against: brkn}}}\n",
            "'brknn'",
        ),
        ("", "", "  claims: {a: {says: x, note: y, evidence: besides}}\n", "'beside'"),
    ],
)
def test_slips_are_refused_before_any_fit(compare, folder, old, new, more, message):
    outcome = compare(TABLE.replace(old, new), more)
    assert outcome.status == 2 and message in outcome.err and not (folder / "out").exists()
