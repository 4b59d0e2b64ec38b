"""Every shipped method, a report and a saved model. `make test-lowest` runs this on the lowest versions."""

import pandas as pd
import pytest

from mlknn_rw import MLkNN, compare, load_dataset, load_model, train
from mlknn_rw.cli._main import main
from mlknn_rw.config._catalogue import shipped
from tests.harness.conftest import can_run, write_table
from tests.model.conftest import tickets

pytestmark = pytest.mark.slow


def test_every_method_fits_and_the_report_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table("first.csv", rows=60)
    write_table("second.csv", rows=60, seed=1).to_excel("second.xlsx", index=False)
    names = list(filter(can_run, shipped("method")))
    words = ["data=[first.csv,second.xlsx]", "labels=3", f"method=[{','.join(names)}]", "control=mlknn"]
    words += ["protocol=stratified10", "max_folds=2", "metrics=[f_macro]", "export_folds=true"]
    assert main([*words, "n_jobs=1", "progress=false", "output=out"]) == 0
    assert list(pd.read_csv("out/summary.csv")["method"].unique()) == names
    assert (
        len(pd.read_csv("out/tables/nemenyi_f_macro.csv")) == pd.read_csv("out/methods.csv")["ranked"].sum()
    )
    assert (tmp_path / "out/figures/cd_f_macro.pdf").exists()


@pytest.mark.parametrize("method", ["label_adaptive", "logistic"])
@pytest.mark.filterwarnings("error:.*(fitted state|again on its)")  # a refit would hide a skops that fails
def test_a_model_is_trained_saved_and_loaded(method, tmp_path):
    model, new = train(tickets(60), method, labels="tags", protocol="holdout"), tickets(9, seed=1)
    model.save(tmp_path / "tickets.model")
    assert (
        load_model(tmp_path / "tickets.model")
        .predict(new, explain=True)
        .equals(model.predict(new, explain=True))
    )


def test_the_approximate_search_fits():
    pytest.importorskip("faiss")
    assert compare([MLkNN(search="approximate")], [load_dataset("digit-segments")], "holdout").failures.empty


def test_a_dask_cluster_fits(tmp_path):
    pytest.importorskip("distributed")
    words = ["dataset=synthetic-dense", "method=dummy", "protocol=holdout", "+outputs.scores={}"]
    assert main([*words, "backend=dask", "n_jobs=1", f"output={tmp_path}"]) == 0
