"""Configurations in, results and files out."""

import shlex
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mlknn_rw.config._compose import Composed
from mlknn_rw.config._study import Study, make_study
from mlknn_rw.report._folder import OutputFolder, write_manifest
from mlknn_rw.report._outputs import output_blocks, plan_outputs
from mlknn_rw.report._provenance import provenance
from mlknn_rw.report._rerun import RunCode, run_code
from mlknn_rw.report._sweep import Point, sweep_files, write_sweep
from mlknn_rw.report._write import Report, planned_files, write_results
from mlknn_rw.reproduction._report import paper_report
from mlknn_rw.reproduction._study import with_paper
from mlknn_rw.run._console import Console
from mlknn_rw.run._datasets import Loader
from mlknn_rw.run._plan import Plan, make_plan
from mlknn_rw.run._results import Results
from mlknn_rw.run._runner import Runner
from mlknn_rw.run._store import Store


class Job(NamedTuple):
    study: Study
    report: Report
    point: Point  # empty unless it is part of a sweep
    folder: str = "."  # inside the output folder


class _Planned(NamedTuple):
    job: Job
    plan: Plan
    code: RunCode


def make_job(composed: Composed, point: Point | None = None) -> Job:
    """Raises ConfigError for any slip. Nothing is downloaded or fitted."""
    study = make_study(composed)
    if study.config.paper is None:
        report = Report(list(plan_outputs(study, output_blocks(study, {}))))
    else:
        study = with_paper(study)
        report = paper_report(study)
    if any(planned.options.marks and not planned.options.control for planned in report.outputs):
        study.warnings.append(
            "The tables have no marks, since those are set against a control: add control=METHOD."
        )
    return Job(study, report, point or {})


def _claim(output: Path, planned: list[_Planned]) -> OutputFolder:
    files, inputs = set[str](), list[Path]()
    for job, plan, code in planned:
        files |= {f"{job.folder}/{name}" for name in planned_files(plan, job.report, code)}
        files |= sweep_files(job.point) if job.point else set()
        inputs += [
            *job.study.inputs,
            *(f for data in plan.results.datasets.values() if data for f in data.sources),
        ]
    return OutputFolder(output, files, inputs, [job.folder for job, _, _ in planned if job.point])


def _write(planned: list[_Planned], folder: Path, run: dict[str, object]) -> None:
    for job, plan, code in planned:
        digests = {name: data.digest() for name, data in plan.results.datasets.items() if data}
        about = provenance(**run, data_digests=digests, versions=code.versions)
        write_results(plan, job.report, code, folder / job.folder, about)
    if planned[0].job.point:
        write_sweep([one.plan.results for one in planned], [one.job.point for one in planned], folder)
        write_manifest(folder, provenance(**run), [one.job.folder for one in planned])


def run_jobs(
    jobs: Sequence[Job], output: Path | None, console: Console, command: str | None = None
) -> list[Results]:
    """Runs the jobs as one plan, so that a sweep's points share folds and workers.

    The first job's store and backend serve them all. `command` is None when Python code asks for the run. The
    user's methods may then be fitted in this process, where they can be debugged.
    """
    start, config, loader = time.perf_counter(), jobs[0].study.config, Loader(console)
    for line in (line for job in jobs for line in job.study.warnings):
        console.warn(line)
    plans = [make_plan(job.study, loader, console) for job in jobs]
    scripts = [] if command else ["__main__"]
    planned = [
        _Planned(job, plan, run_code(plan, scripts)) for job, plan in zip(jobs, plans, strict=True) if output
    ]
    folder = _claim(output, planned) if output else None
    store = Path(config.store).expanduser() if config.store else output and output / "store"
    for line in (line for plan in plans for line in plan.refit_notices() if store):
        console.notice(line)
    runner = Runner(Store(store) if store else None, config, isolate=command is not None)
    runner.run([fit for plan in plans for fit in plan.fits])
    console.say(f"{runner.fitted} fits made, {runner.reused} read from the store.")
    if read := {method for plan in plans for (_, method), cell in plan.results.cells.items() if cell.made_on}:
        console.say(f"Methods read from the reference results: {len(read)}.")
    if folder:
        run = {
            "fits_made": runner.fitted,
            "fits_reused": runner.reused,
            "seconds": round(time.perf_counter() - start),
        }
        with folder.replacing(console) as stage:
            _write(planned, stage, {"command": command or shlex.join(["python", *sys.orig_argv[1:]]), **run})
    return [plan.results for plan in plans]
