"""Studies in, results and files out: the one place that knows every stage."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mlknn_rw.harness._console import Console
from mlknn_rw.harness._provenance import provenance
from mlknn_rw.harness._results import Results
from mlknn_rw.harness.config._study import Study
from mlknn_rw.harness.run._datasets import Loader
from mlknn_rw.harness.run._fingerprint import digest
from mlknn_rw.harness.run._parcel import Packer
from mlknn_rw.harness.run._plan import Plan, make_plan
from mlknn_rw.harness.run._runner import Runner
from mlknn_rw.harness.run._store import Store
from mlknn_rw.report._folder import OutputFolder, write_manifest
from mlknn_rw.report._sweep import Point, sweep_files, write_sweep
from mlknn_rw.report._write import planned_files, write_results


class Job(NamedTuple):
    study: Study
    point: Point  # empty unless it is part of a sweep
    folder: str = "."  # inside the output folder


def _claim(output: Path, jobs: Sequence[Job], plans: list[Plan]) -> OutputFolder:
    planned = {
        f"{job.folder}/{name}" for job, plan in zip(jobs, plans, strict=True) for name in planned_files(plan)
    }
    planned |= sweep_files(jobs[0].point) if jobs[0].point else set()
    inputs = [file for job in jobs for file in job.study.inputs]
    inputs += [
        file for plan in plans for data in plan.results.datasets.values() if data for file in data.sources
    ]
    return OutputFolder(output, planned, inputs, [job.folder for job in jobs if job.point])


def _write(jobs: Sequence[Job], plans: list[Plan], folder: Path, run: dict[str, Any]) -> None:
    for job, plan in zip(jobs, plans, strict=True):
        data = {name: digest(d.X, d.Y, d.categorical) for name, d in plan.results.datasets.items() if d}
        about = provenance(**run, data_digests=data, fits_digest=digest([fit.key for fit in plan.fits]))
        write_results(plan, folder / job.folder, about)
    if jobs[0].point:
        write_sweep([plan.results for plan in plans], [job.point for job in jobs], folder)
        write_manifest(folder, provenance(**run), [job.folder for job in jobs])


def run_jobs(jobs: Sequence[Job], output: Path | None, console: Console, shield: bool) -> list[Results]:
    """Runs the jobs as one plan, so that a sweep's points share folds and workers.

    The first job's store and backend serve them all. `shield` is that of `Runner`.
    """
    start, config = time.perf_counter(), jobs[0].study.config
    for line in (line for job in jobs for line in job.study.warnings):
        console.warn(line)
    loader, packer = Loader(console), Packer()
    plans = [make_plan(job.study, loader, packer, console) for job in jobs]
    folder = None if output is None else _claim(output, jobs, plans)
    store = Path(config.store).expanduser() if config.store else output and output / "store"
    runner = Runner(Store(store) if store else None, config, console, shield)
    runner.run([fit for plan in plans for fit in plan.fits])
    console.say(f"{runner.fitted} fits made, {runner.reused} read from the store.")
    if shipped := {
        method for plan in plans for (_, method), cell in plan.results.cells.items() if cell.made_on
    }:
        console.say(f"Methods read from the reference results: {len(shipped)}.")
    if folder:
        seconds = round(time.perf_counter() - start)
        with folder.replacing(console) as stage:
            _write(
                jobs,
                plans,
                stage,
                {"fits_made": runner.fitted, "fits_reused": runner.reused, "seconds": seconds},
            )
    return [plan.results for plan in plans]
