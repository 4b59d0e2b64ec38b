"""Configurations in, results and files out."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mlknn_rw.harness._provenance import provenance
from mlknn_rw.harness._results import Results
from mlknn_rw.harness.run._datasets import Loader
from mlknn_rw.harness.run._fingerprint import digest
from mlknn_rw.harness.run._plan import plan
from mlknn_rw.harness.run._runner import Runner
from mlknn_rw.harness.run._store import Store
from mlknn_rw.report._write import write_results


def run_jobs(configs: list[dict[str, Any]], say: Callable[[str], None]) -> list[Results]:
    """Runs the jobs as one plan, so that a sweep's points share folds and workers.

    The first job's store and backend serve them all. A job with an `output` writes its files there.
    """
    start, loader = time.perf_counter(), Loader(say)
    plans = [plan(config, loader, say) for config in configs]
    for config in configs:
        if config["output"] is not None:  # a folder that cannot be made should not cost a whole run
            Path(config["output"]).mkdir(parents=True, exist_ok=True)
    runner = Runner(Store(Path(configs[0]["store"])) if configs[0]["store"] else None, configs[0])
    runner.run([fit for _, fits in plans for fit in fits])
    say(f"{runner.fitted} fits made, {runner.reused} read from the store.")

    run = {
        "fits_made": runner.fitted,
        "fits_reused": runner.reused,
        "seconds": round(time.perf_counter() - start),
    }
    for results, fits in plans:
        if results.config["output"] is not None:
            data = {name: digest(d.X, d.Y, d.categorical) for name, d in results.datasets.items() if d}
            about = provenance(**run, data_digests=data, fits_digest=digest([fit.key for fit in fits]))
            write_results(results, Path(results.config["output"]), about)
    return [results for results, _ in plans]
