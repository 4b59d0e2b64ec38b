"""What the command does with its composed jobs, and what it prints."""

import os
import re
import sys
from pathlib import Path

from mlknn_rw.api._pipeline import Job, make_job, run_jobs
from mlknn_rw.config._compose import Composed
from mlknn_rw.config._errors import ConfigError
from mlknn_rw.report._findings import failure_lines, has_faults, refit_differences
from mlknn_rw.report._sweep import Point, sweep_table
from mlknn_rw.report._terminal import terminal_summary
from mlknn_rw.report.tables._formats import plain_text
from mlknn_rw.run._console import Console
from mlknn_rw.run._reference import check_refits


def _job_folder(number: int, point: Point) -> str:
    words = "_".join(f"{key.rpartition('.')[2]}={value}" for key, value in point.items())
    return f"{number}_" + re.sub(r"[^\w=.-]+", "_", words)[:80]


def _place(jobs: list[Job]) -> tuple[Path, list[Job]]:
    """The output folder, and the jobs with theirs. A sweep whose `output` names each job apart uses those."""
    if not all(job.study.config.output for job in jobs):
        raise ConfigError("output must name a folder.")
    outputs = [Path(str(job.study.config.output)).expanduser() for job in jobs]
    if not jobs[0].point:
        return outputs[0], jobs
    outputs = [output.resolve() for output in outputs] if len(set(outputs)) > 1 else outputs
    root, placed = Path(os.path.commonpath(outputs)), []
    for number, (job, output) in enumerate(zip(jobs, outputs, strict=True)):
        is_own = output != root and outputs.count(output) == 1
        folder = output if is_own else output / _job_folder(number, job.point)
        placed.append(job._replace(folder=folder.relative_to(root).as_posix()))
    return root, placed


def run_command(composed: list[Composed], points: list[Point], command: str) -> int:
    folder, jobs = _place(list(map(make_job, composed, points)))
    console = Console(print, print, lambda line: print(f"Warning: {line}", file=sys.stderr))
    done = run_jobs(jobs, folder, console, command)

    if points[0]:
        print(f"\n{plain_text(sweep_table(done, points))}\n")
        print(f"Files are in {folder}: sweep.csv, tables/, figures/ and a folder for each job.")
    elif done[0].methods:
        print(f"\n{terminal_summary(done[0])}\n\nFiles are in {folder}. Open {folder / 'report.html'}")
    if jobs[0].study.config.export_folds:
        print(f"The folds are in {folder / jobs[0].folder / 'folds'}")
    for check in (check for check in map(check_refits, done) if len(check)):
        print(f"{check['same'].sum()} of {len(check)} refitted results are the same as the reference's.")
    differences = [line for results in done for line in refit_differences(results)]
    for line in [line for results in done for line in failure_lines(results)] + differences:
        print(line, file=sys.stderr)
    if not any(results.cells or (not results.methods and any(results.datasets.values())) for results in done):
        print("Error: nothing was run, since no dataset could be had.", file=sys.stderr)
        return 1
    if any(results.study.runs and not results.digests and results.study.reference for results in done):
        print("Error: nothing was fitted, since no dataset could be had.", file=sys.stderr)
        return 1
    return 1 if differences or any(map(has_faults, done)) else 0
