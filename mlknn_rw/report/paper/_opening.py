"""What the report of a reproduction opens with, and the evidence that it links to."""

from typing import NamedTuple

from mlknn_rw.harness._results import Results
from mlknn_rw.report._selection import main_selection
from mlknn_rw.report.paper._agreement import agreement_table
from mlknn_rw.report.paper._claims import Assessment, assess, evidence_tables, summary_table
from mlknn_rw.report.tables._table import Table


class Opening(NamedTuple):
    agreement: Table
    claims: Table  # a row for each of `evidence`
    evidence: list[tuple[Assessment, list[Table]]]


def opening(results: Results) -> Opening | None:
    if results.study.paper is None:
        return None
    assessments = results.derived(assess)
    return Opening(
        agreement_table(main_selection(results)),
        summary_table(results, assessments),
        [(found, evidence_tables(results, found)) for found in assessments],
    )
