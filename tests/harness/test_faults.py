import errno
import json
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from mlknn_rw import read_predictions
from tests.harness.conftest import scores, start

MINE = ["data=mine.csv", "labels=3"]
SLOW = [
    *MINE,
    "method=my_estimators.Nearest",
    "methods.Nearest.pause=0.2",
    "protocol.repeats=3",
    "reuse=[Nearest]",
]


def wait_for(condition, process):
    for _ in range(6000):
        if condition():
            return
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)
    raise TimeoutError


def stored(folder):
    return sorted(folder.glob("out/store/*/*.npz"))


def undisturbed(run):
    run(*SLOW, "methods.Nearest.pause=0", "output=calm")
    return scores("calm")


@pytest.mark.slow
def test_one_failed_fold_stops_nothing_and_is_never_averaged(run, folder):
    outcome = run(*MINE, "method=[my_estimators.Flaky,brknn]", isolated=True)
    assert outcome.status == 1 and "Flaky on mine, in 1 of 5 folds" in outcome.err
    assert list(pd.read_csv("out/failures.csv")["error"]) == ["RuntimeError: cannot handle row zero"]
    assert scores().groupby("method")["fold"].nunique().to_dict() == {"Flaky": 4, "brknn": 5}
    assert set(pd.read_csv("out/summary.csv")["method"]) == {"brknn"}
    assert "mine,failed," in (folder / "out/tables/scores_f_macro.csv").read_text()
    assert "cannot handle row zero" in (folder / "out/report.html").read_text()


@pytest.mark.parametrize("where", ["n_jobs=1", "n_jobs=2", "backend=dask"])
@pytest.mark.slow
def test_a_method_that_kills_its_worker_fails_alone(run, where):
    if "dask" in where:
        pytest.importorskip("distributed")
    outcome = run(*MINE, "method=[my_estimators.Crashing,dummy]", where, "max_folds=1", isolated=True)
    assert outcome.status == 1 and "Crashing on mine" in outcome.err and "died (exit status 9)" in outcome.err
    assert set(pd.read_csv("out/summary.csv")["method"]) == {"dummy"}


def is_running(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(status.strip()) and "Z" not in status


@pytest.mark.slow
def test_the_time_limit_stops_native_code_and_spares_the_rest(run, folder):
    outcome = run(*MINE, "method=[my_estimators.Stuck,dummy]", "time_limit=1.5", "max_folds=1")
    assert outcome.status == 1 and "timed out after 1.5 s" in outcome.err
    assert "mine,timed out,0." in (folder / "out/tables/scores_f_macro.csv").read_text()
    (marker,) = folder.glob("pid.*")
    assert not is_running(marker.suffix[1:])


@pytest.mark.slow
def test_a_stored_fit_that_was_over_the_limit_is_timed_out_too(run):
    words = [
        *MINE,
        "method=my_estimators.Nearest",
        "methods.Nearest.pause=0.4",
        "max_folds=1",
        "reuse=[Nearest]",
    ]
    assert run(*words).status == 0
    assert "1 read" in run(*words, "time_limit=600").out
    assert "timed out" in run(*words, "time_limit=0.2").err


@pytest.mark.slow
def test_workers_end_when_the_command_is_killed(folder):
    process = start(*MINE, "method=my_estimators.Stuck", "n_jobs=2", "max_folds=1")
    wait_for(lambda: list(folder.glob("pid.*")), process)
    process.kill()
    process.communicate(timeout=120)  # the worker holds the command's stderr open for as long as it lives
    assert not is_running(next(folder.glob("pid.*")).suffix[1:])


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_a_stopped_run_resumes(run, folder, how):
    # A shell's background job ignores Ctrl-C, and its children inherit that.
    process = start(*SLOW, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for(lambda: len(stored(folder)) >= 2, process)
    process.send_signal(how)
    _, errors = process.communicate()
    assert "Traceback" not in errors and process.returncode == (130 if how == signal.SIGINT else -9)
    done = len(stored(folder))
    assert done < 15 and f"{15 - done} fits made, {done} read" in run(*SLOW).out
    assert_frame_equal(scores(), undisturbed(run))


def test_a_full_disk_leaves_no_partial_file(run, folder, monkeypatch):
    real, calls = np.save, iter(range(1000))

    def save(file, *arguments, **options):
        if next(calls) > 9:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(file, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(np, "save", save)
        outcome = run(*SLOW, "methods.Nearest.pause=0")
    assert outcome.status == 1 and "No space left" in outcome.err
    assert sorted(folder.glob("out/store/*/*")) == stored(folder)
    assert "13 fits made, 2 read" in run(*SLOW, "methods.Nearest.pause=0").out
    assert_frame_equal(scores(), undisturbed(run))


def test_damaged_files_are_fitted_again(run, folder):
    run(*MINE, "method=brknn")
    expected, files = scores(), stored(folder)
    flipped = bytearray(files[2].read_bytes())
    flipped[60] ^= 0xFF
    for file, content in zip(
        files, [b"", files[1].read_bytes()[:300], flipped, files[4].read_bytes()], strict=False
    ):
        file.write_bytes(content)
    assert "4 fits made, 1 read" in run(*MINE, "method=brknn").out
    assert_frame_equal(scores(), expected)


@pytest.mark.slow
def test_two_runs_share_a_store(run):
    processes = [start(*SLOW, "store=common", f"output={name}") for name in ("a", "b")]
    for process, name in zip(processes, ("a", "b"), strict=True):
        assert process.wait() == 0, process.communicate()
        assert_frame_equal(scores(name), undisturbed(run))


def test_a_file_of_format_1_opens_whole():
    fit = read_predictions(Path(__file__).with_name("format_1.npz"))
    assert fit.rows.tolist() == [3, 8] and fit.scores.tolist() == [[0.75, 0.25], [0.125, 1.0]]
    assert fit.truth.tolist() == [[1, 0], [1, 1]] and fit.predictions.tolist() == [[1, 0], [0, 1]]
    assert (fit.info["method"], fit.info["fold"], fit.info["choices"]) == ("csmlaknn", 2, {"n_neighbors": 7})


def test_a_later_format_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "later.npz", "w") as archive:
        archive.writestr("info.json", json.dumps({"format": 99}))
    with pytest.raises(ValueError, match="later mlknn-rw"):
        read_predictions(tmp_path / "later.npz")


@pytest.mark.slow
def test_a_dask_cluster_gives_the_local_scores_though_a_worker_is_killed(run, folder, tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    elsewhere = tmp_path_factory.mktemp("worker")  # the workers see neither the data nor the estimator
    with ExitStack() as stack:
        cluster = distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None)
        address = stack.enter_context(cluster).scheduler_address
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL) for _ in range(2)]
        for worker in workers:
            stack.callback(worker.wait)
            stack.callback(worker.kill)
        client.wait_for_workers(2, timeout=120)
        process = start(*SLOW, "backend=dask", f"backend.address={address}")
        stack.callback(process.kill)
        wait_for(lambda: len(stored(folder)) >= 2, process)
        workers[0].kill()
        assert len(stored(folder)) < 15
        assert process.wait(180) == 0, process.communicate()
    assert_frame_equal(scores(), undisturbed(run))


@pytest.mark.slow
def test_a_cluster_of_one_thread_makes_every_fit_and_a_late_worker_gets_some(folder):
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        process = start(
            *SLOW, "methods.Nearest.pause=0.5", "backend=dask", f"backend.address={cluster.scheduler_address}"
        )
        wait_for(lambda: stored(folder), process)
        cluster.scale(2)
        assert process.wait(180) == 0, process.communicate()
        made = [worker.state.executed_count for worker in cluster.workers.values()]
    assert sum(made) >= 15 and len(made) == 2 and min(made) > 0


def test_an_estimator_that_changes_the_working_folder_moves_no_file(run, folder):
    (folder / "work").mkdir()
    (folder / "moving.py").write_text(
        "import os\nfrom my_estimators import Nearest\nclass Moving(Nearest):\n"
        "    def fit(self, X, Y):\n        os.chdir('work')\n        return super().fit(X, Y)"
    )
    assert run(*MINE, "method=moving.Moving").status == 0
    assert len(stored(folder)) == 5 and not list((folder / "work").iterdir())
