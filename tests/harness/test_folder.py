"""Nothing of the user's is lost from an output folder, and nothing stale stays in it."""

import json
from pathlib import Path

import pytest

from mlknn_rw.api import _pipeline
from tests.harness.conftest import scores, write_table

MINE = ["data=mine.csv", "labels=3"]
SWEEP = ["-m", *MINE, "method=dummy", "max_folds=2"]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "store" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    "name",
    ["scores.csv", "config.yaml", "provenance.json", "failures.csv", "tables/scores_f_macro.tex", "tables"],
)
def test_a_users_file_is_refused_before_any_fit(run, folder, name):
    (folder / "out" / name).parent.mkdir(parents=True)
    (folder / "out" / name).write_text("mine")
    outcome = run(*MINE, "method=dummy")
    assert outcome.status == 2 and name in outcome.err and "fits made" not in outcome.out
    assert contents(folder / "out") == {name: b"mine"}


def test_an_edited_file_is_the_users(run, folder):
    run(*MINE, "method=dummy")
    (folder / "out/tables/scores_f_macro.tex").write_text("% polished")
    assert "edited since" in run(*MINE, "method=dummy").err
    assert run(*MINE, "method=dummy", "metrics=[f_micro]").status == 0
    assert (folder / "out/tables/scores_f_macro.tex").read_text() == "% polished"


def test_an_input_is_never_overwritten_even_if_a_run_wrote_it(run, folder):
    write_table("summary.csv")
    assert "is an input" in run("data=summary.csv", "labels=3", "method=dummy", "output=.").err
    run(*MINE, "method=dummy")
    before = contents(folder / "out")
    assert "is an input" in run("outside=out/summary.csv").err
    assert contents(folder / "out") == before


def test_a_file_that_appears_during_the_run_is_kept(run, folder, monkeypatch):
    write = _pipeline._write
    monkeypatch.setattr(
        _pipeline, "_write", lambda *a: [write(*a), (folder / "out/report.html").write_text("mine")]
    )
    assert "kept in" in run(*MINE, "method=dummy").out
    assert [path.read_text() for path in folder.glob("out/earlier/*/report.html")] == ["mine"]


@pytest.mark.parametrize(
    "less",
    [
        ["method=dummy"],
        ["method=[dummy,brknn]", "max_folds=2"],
        ["method=[dummy,brknn]", "methods.brknn.ties=no"],
    ],
)
def test_a_narrowed_or_failed_run_keeps_the_fuller_one_aside(run, folder, less):
    run(*MINE, "method=[dummy,brknn]")
    before = contents(folder / "out")
    outcome = run(*MINE, *less)
    (aside,) = folder.glob("out/earlier/*")
    assert contents(aside) == before and aside.name in outcome.out
    assert len(scores()) < 120


def test_the_same_or_a_fuller_run_just_replaces(run, folder):
    for methods in ("dummy", "dummy", "[dummy,brknn]"):
        assert run(*MINE, f"method={methods}").status == 0
    assert not (folder / "out/earlier").exists() and len(scores()) == 120


@pytest.mark.slow
def test_no_stale_report_stands_beside_a_sweep_nor_a_sweep_beside_a_run(run, folder):
    def top():
        return {path.name for path in (folder / "out").iterdir()} - {"store", "earlier", "provenance.json"}

    run(*MINE, "method=dummy")
    (folder / "out/notes.txt").write_text("mine")
    for seeds, jobs in (("0,1", {"0_seed=0", "1_seed=1"}), ("0,2", {"0_seed=0", "1_seed=2"})):
        assert run(*SWEEP, f"seed={seeds}").status == 0
        assert top() == {"notes.txt", "sweep.csv", "tables", "figures", *jobs}
        assert {path.stem for path in folder.glob("out/tables/*")} == {"sweep"}
    run(*MINE, "method=dummy")
    assert not top() & {"sweep.csv", "figures", "0_seed=0", "1_seed=2"}


def test_a_run_that_cannot_write_its_report_leaves_the_old_one_whole(run, folder, monkeypatch):
    def full_disk(*arguments):
        raise OSError("No space left on device")

    run(*MINE, "method=dummy")
    before = contents(folder / "out")
    monkeypatch.setattr("mlknn_rw.report._write.render_page", full_disk)
    assert run(*MINE, "method=brknn").status == 1
    assert contents(folder / "out") == before


def test_a_note_in_the_manifest_is_kept(run, folder):
    run(*MINE, "method=dummy")
    manifest = folder / "out/provenance.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "my_note": "figure 3"}))
    assert run(*MINE, "method=dummy").status == 0
    assert ["my_note" in path.read_text() for path in folder.glob("out/earlier/*/provenance.json")] == [True]


def test_a_file_that_cannot_be_moved_leaves_the_old_run_whole(run, folder, monkeypatch):
    run(*MINE, "method=dummy")
    before, rename = contents(folder / "out"), Path.rename

    def open_in_excel(source, target):
        if source == Path("out/summary.csv"):
            raise PermissionError("used by another process")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", open_in_excel)
    assert run(*MINE, "method=brknn").status == 1
    assert contents(folder / "out") == before and not (folder / "out/earlier").exists()


def test_what_a_killed_run_was_writing_is_removed(run, folder):
    (folder / "out/.writing-1234/tables").mkdir(parents=True)
    run(*MINE, "method=dummy")
    assert not list(folder.glob("out/.writing*"))
