"""Saves tables here, and figures meanwhile in other processes."""

from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path

import joblib
from joblib.externals.loky import ProcessPoolExecutor

from mlknn_rw.report._outputs import MadeOutput, PlannedOutput, make_outputs
from mlknn_rw.report._registry import OWN
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.tables._formats import save_table
from mlknn_rw.run._results import Results

_FIGURES_FOR_A_WORKER = 4  # fewer do not pay for its start
_IDLE_SECONDS = 30  # so that a worker whose run was killed ends by itself


def save_outputs(
    results: Results, outputs: list[PlannedOutput], folder: Path
) -> list[tuple[MadeOutput, list[Path]]]:
    """Makes each output, and gives it with its files."""
    n_figures = sum(name.endswith(".png") for planned in outputs for name in planned.files())
    n_workers = min(joblib.effective_n_jobs(results.study.config.n_jobs), n_figures // _FIGURES_FOR_A_WORKER)
    started: list[tuple[MadeOutput, Future[list[Path]] | list[Path]]] = []
    with ProcessPoolExecutor(n_workers, timeout=_IDLE_SECONDS) if n_workers > 1 else nullcontext() as pool:
        for made in make_outputs(results, outputs):
            item, stem = made.item, made.planned.stem
            if not isinstance(item, Figure):
                started.append((made, save_table(item, folder / "tables" / stem)))
            elif pool and made.planned.kind.section != OWN:  # the user's figure may not pickle
                started.append((made, pool.submit(item.save, folder / "figures" / stem)))
            else:
                started.append((made, item.save(folder / "figures" / stem)))
        return [(made, files if isinstance(files, list) else files.result()) for made, files in started]
