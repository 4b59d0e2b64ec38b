"""What the audit of a paper adds to a run's files and page."""

from typing import Any

from mlknn_rw.config._errors import check_known
from mlknn_rw.report._outputs import Blocks, output_blocks, plan_outputs
from mlknn_rw.report._write import Frames, Report
from mlknn_rw.report.tables._table import file_safe
from mlknn_rw.reproduction import _beside, _facts, _gaps  # noqa: F401 (importing them declares their kinds)
from mlknn_rw.reproduction._agreement import agreement_in_words, opening_table
from mlknn_rw.reproduction._claims import assess, claims_in_words, evidence_tables, summary_table
from mlknn_rw.reproduction._schema import AS_PRINTED
from mlknn_rw.reproduction._study import PaperStudy, Reproduction
from mlknn_rw.reproduction._verdicts import paper_comparison
from mlknn_rw.run._results import Results


def _standard_outputs(paper: Reproduction) -> Blocks:
    """For a run that lists no outputs. The page opens with the first three, so they are files only."""
    blocks: Blocks = {name: {"shown": 0} for name in ("agreement", "claims", "claim_cases")}
    blocks["verdicts"] = {}
    for table in paper.cells["table"].unique():
        blocks[file_safe(f"beside_{table}") if table else "beside"] = {"kind": "beside", "table": table}
    return blocks | {"heat_map": {"views": [paper.view], "metrics": list(paper.cells["metric"].unique())}}


def _context(results: Results) -> dict[str, Any]:
    assessments = results.derived(assess)
    return {
        "conclusion": f"{agreement_in_words(results)} {claims_in_words(assessments)}",
        "agreement": opening_table(results),
        "claims": summary_table(results, assessments),
        "evidence": [(found, evidence_tables(results, found)) for found in assessments],
    }


def paper_report(study: PaperStudy) -> Report:
    blocks = output_blocks(study, _standard_outputs(study.paper))
    for name, claim in study.paper.claims.items():
        check_known(f"output in paper.claims.{name}.evidence:", claim.evidence, blocks)
    frames: Frames = {"paper_comparison": paper_comparison}
    if AS_PRINTED in study.views:
        frames["summary_as_printed"] = lambda results: results.summary(results.main_methods(), AS_PRINTED)
    return Report(list(plan_outputs(study, blocks)), frames, "reproduction/report.html.jinja", _context)
