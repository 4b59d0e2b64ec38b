"""The tutorial and the wheel, as a user meets them: outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from tests.conftest import needs_latex

ROOT = Path(__file__).parents[1]


def shell(script, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **variables}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def follow(name, folder):
    """Saves each file of a tutorial and runs each of its commands. Returns what they printed."""
    page, printed = (ROOT / "docs/guides" / name).read_text(encoding="utf-8"), ""
    for language, file, code in re.findall(r'```(\w+)(?: title="(.*?)")?\n(.*?)```', page, re.DOTALL):
        if language == "sh":
            printed += shell(code, folder)
        else:
            (folder / file).write_text(code)
    return printed


@needs_latex
@pytest.mark.slow
def test_the_second_tutorial_ends_in_a_paper(tmp_path, mirror, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    follow("tutorial-paper.md", tmp_path)
    log = (tmp_path / "paper.log").read_text(errors="replace")
    assert "Output written on paper.pdf" in log and not re.search("Overfull|undefined|too large", log)
    table = (tmp_path / "study/tables/scores_f_macro.csv").read_text("utf-8")
    assert table.startswith("Dataset,RareVote,ML-kNN,ECC (ML-kNN),Label frequency,Tree†") and "•" in table
    checked, study = (pd.read_csv(tmp_path / name / "scores.csv") for name in ("checked", "study"))
    assert len(checked.query("method == 'ours'")) == 5 * 13 and len(checked) == len(checked.merge(study))
    assert "without weights" in (tmp_path / "against/tables/ablation_f_macro.csv").read_text("utf-8")


@pytest.mark.slow
def test_the_tutorial_runs(tmp_path):
    printed = follow("tutorial.md", tmp_path)
    tickets = pd.read_csv(tmp_path / "tickets/summary.csv", index_col=["method", "metric"])["mean"]
    assert tickets["logistic", "f_macro"] > 0.9 and "account, billing, delivery" in printed
    assert "Ridge (ours)" in printed
    assert "Ridge (ours)" in (tmp_path / "study/tables/scores_f_macro.tex").read_text()
    assert (tmp_path / "study/figures/cd_f_macro.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "sweep/sweep.csv").exists()


@pytest.mark.slow
def test_the_third_tutorial_ends_in_a_tagged_file(tmp_path):
    printed = follow("tutorial-tagger.md", tmp_path)
    new, tagged, careful = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("new", "tagged", "careful"))
    assert tagged[list(new)].equals(new) and "identifier, left out: id" in printed
    assert tagged["predicted:billing"][new["message"].str.contains("refund")].mean() > 0.8
    assert careful.filter(like="predicted:").sum().sum() < tagged.filter(like="predicted:").sum().sum()
    assert careful["explanation"].str.contains("billing: message:refund").any()
    assert "Tags: delivery\n" in printed


@pytest.mark.slow
def test_the_wheel_carries_every_file_under_one_package_and_runs_the_demo(tmp_path):
    homes = {"mlknn_rw": "", "conf": "_conf/", "experiments": "_experiments/", "datasets": "_datasets/"}
    source = tmp_path / "source"
    for folder in homes:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", "*.md"))
    expected = {
        f"mlknn_rw/{home}{file.relative_to(source / folder).as_posix()}"
        for folder, home in homes.items()
        for file in (source / folder).rglob("*.*")
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    shell("python -m build --wheel --no-isolation --outdir ..", source)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(tmp_path / "site-packages")

    # One quick method: a copy in a new place would compile every kernel again.
    command = "python -m mlknn_rw experiment=demo method=dummy metrics=f_macro n_jobs=1"
    installed = {"PYTHONPATH": str(tmp_path / "site-packages")}
    shell(command, tmp_path, **installed)
    assert "digit-segments" in (tmp_path / "outputs/demo/report.html").read_text(encoding="utf-8")

    command = (
        "python -m mlknn_rw dataset=synthetic-dense method=mine.Mine n_jobs=1 +outputs.datasets={} reuse=Mine"
    )
    for note, made in (("first", 10), ("first", 0), ("edited", 10)):
        code = f"from sklearn.dummy import DummyClassifier\nclass Mine(DummyClassifier): note = {note!r}"
        (tmp_path / "mine.py").write_text(code)
        assert f"\n{made} fits made" in shell(command, tmp_path, **installed)
