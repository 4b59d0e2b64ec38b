"""Saves tables here, and figures meanwhile in other processes."""

from collections.abc import Iterable
from pathlib import Path

import joblib
from joblib.externals.loky import ProcessPoolExecutor

from mlknn_rw.harness.config._study import Study
from mlknn_rw.report._outputs import Made, output_files
from mlknn_rw.report.figures._figure import Figure

_FIGURES_FOR_A_WORKER = 4  # fewer do not pay for its start
_IDLE_SECONDS = 30  # so that a worker whose run was killed ends by itself


def save_outputs(study: Study, outputs: Iterable[Made], folder: Path) -> list[tuple[Made, list[Path]]]:
    """Each output with its files."""

    def stem(made: Made) -> Path:
        return folder / ("figures" if isinstance(made.item, Figure) else "tables") / made.stem

    n_figures = sum(name.endswith(".png") for name in output_files(study))
    n_workers = min(joblib.effective_n_jobs(study.config.n_jobs), n_figures // _FIGURES_FOR_A_WORKER)
    if n_workers < 2:
        return [(made, made.item.save(stem(made))) for made in outputs]
    with ProcessPoolExecutor(n_workers, timeout=_IDLE_SECONDS) as pool:
        started = [
            (made, pool.submit(made.item.save, stem(made)) if isinstance(made.item, Figure) else None)
            for made in outputs
        ]
        return [(made, saving.result() if saving else made.item.save(stem(made))) for made, saving in started]
