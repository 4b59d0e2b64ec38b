import numpy as np
import pandas as pd
import pytest

from mlknn_rw import train
from mlknn_rw.cli._main import main

WORDS = {
    "account": ["password", "login", "profile"],
    "billing": ["invoice", "refund", "charge"],
    "delivery": ["parcel", "courier", "late"],
}
FILLER = "please help with my the today again thanks hello still order since week urgent why".split()  # noqa: SIM905
LABELS = list(WORDS)


def tickets(rows, seed=0):
    """Invented tickets. A tag mostly brings one of its words, and billing raises the amount."""
    rng, records = np.random.default_rng(seed), []
    for _ in range(rows):
        tags = sorted(rng.choice(LABELS, rng.choice([1, 1, 2]), replace=False))
        topics = [tag if rng.random() < 0.85 else rng.choice(LABELS) for tag in tags]
        words = [*rng.choice(FILLER, 6), *(rng.choice(WORDS[topic]) for topic in topics)]
        amount = round(rng.normal(50 + 15 * ("billing" in tags), 10), 2)
        channel = str(rng.choice(["mail", "phone", "chat"]))
        records.append((" ".join(rng.permutation(words)), channel, amount, ", ".join(tags)))
    return pd.DataFrame(records, columns=["text", "channel", "amount", "tags"])


def truth(table):
    return table["tags"].str.get_dummies(", ")[LABELS].to_numpy()


def added(table):
    """The columns that predict adds."""
    return table.loc[:, "predicted_tags":]


@pytest.fixture(scope="session")
def model():
    return train(tickets(200), labels="tags")


@pytest.fixture(scope="session")
def model_bytes(model, tmp_path_factory):
    model.save(path := tmp_path_factory.mktemp("model") / "tickets.model")
    return path.read_bytes()


@pytest.fixture
def folder(tmp_path, monkeypatch, model_bytes):
    """The working folder, with tickets.csv, its model tickets.model, and new.csv, which has no tags."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    tickets(200).to_csv("tickets.csv", index=False)
    tickets(30, seed=1).drop(columns="tags").to_csv("new.csv", index=False)
    (tmp_path / "tickets.model").write_bytes(model_bytes)
    return tmp_path


@pytest.fixture
def run(folder, capsys):
    """Runs a command line, and returns what it printed. A failure must be one line, which is returned."""

    def run(line, status=0):
        capsys.readouterr()
        command, *words = line.split()
        found = main([command, *words, *([] if "progress=" in line else ["progress=false"])])
        out, err = capsys.readouterr()
        assert found == status, err
        assert status == 0 or len(err.splitlines()) == 1, err
        return err if status else out + err

    return run
