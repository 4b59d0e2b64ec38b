"""What the command does with its composed jobs, and what it prints."""

import re
import sys
from pathlib import Path
from typing import Any

from mlknn_rw.harness._errors import ConfigError
from mlknn_rw.harness._pipeline import run_jobs
from mlknn_rw.report._findings import failure_lines
from mlknn_rw.report._sweep import write_sweep
from mlknn_rw.report._write import console_summary


def _job_folder(number: int, swept: dict[str, str]) -> str:
    words = "_".join(f"{key.rpartition('.')[2]}={value}" for key, value in swept.items())
    return f"{number}_" + re.sub(r"[^\w=.-]+", "_", words)[:80]


def run_command(configs: list[dict[str, Any]], swept: list[dict[str, str]]) -> int:
    if not configs[0]["output"]:
        raise ConfigError("output must name a folder.")
    folder, sweeping = Path(str(configs[0]["output"])).expanduser(), any(swept)
    for number, config in enumerate(configs):
        config["store"] = str(Path(str(config["store"] or folder / "store")).expanduser())
        config["output"] = str(folder / _job_folder(number, swept[number]) if sweeping else folder)
    jobs = run_jobs(configs, print)

    print(f"\n{write_sweep(jobs, swept, folder) if sweeping else console_summary(jobs[0])}\n")
    if sweeping:
        print(f"Files are in {folder}: sweep.csv, tables/, figures/ and a folder for each job.")
    else:
        print(f"Files are in {folder}. Open {folder / 'report.html'}")
    failures = [line for results in jobs for line in failure_lines(results)]
    for line in failures:
        print(line, file=sys.stderr)
    if not any(results.cells for results in jobs):
        print("Error: nothing was run, since no dataset could be had.", file=sys.stderr)
        return 1
    return 1 if failures else 0
