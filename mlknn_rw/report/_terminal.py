"""The table that the command prints at the end."""

from mlknn_rw.report._findings import cautions_about_scores
from mlknn_rw.report._selection import main_selection
from mlknn_rw.report.leaderboard._tables import standings_table
from mlknn_rw.report.tables._formats import plain_text
from mlknn_rw.report.tables._scores import by_dataset_table, means_table
from mlknn_rw.run._results import Results

_METRICS_SHOWN = 4
_ROWS_SHOWN = 60


def terminal_summary(results: Results) -> str:
    part = main_selection(results)
    part = part.only(metrics=part.metrics[:_METRICS_SHOWN])
    if "standings" in results.study.config.outputs and (table := standings_table(part)):
        table.notes += cautions_about_scores(results)
        return plain_text(table)
    is_short = len(part.datasets) * len(part.methods) <= _ROWS_SHOWN
    table = by_dataset_table(part) if is_short else means_table(part)
    table.notes += cautions_about_scores(results)
    return plain_text(table)
