"""The verdict on each of a paper's claims, and the tables that show it."""

from collections import Counter
from dataclasses import dataclass

from mlknn_rw.config._schema import LIKE_FOR_LIKE
from mlknn_rw.report._registry import PAPER, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._table import Table
from mlknn_rw.reproduction._checks import CHECKERS, Case, gather
from mlknn_rw.reproduction._claim_schema import PRINTED, Check, Claim
from mlknn_rw.reproduction._options import PaperOutput
from mlknn_rw.reproduction._verdicts import paper_of
from mlknn_rw.run._results import Results

HOLDS, PARTLY, NOT_REPRODUCED, NOT_CHECKED = "holds", "partly", "not reproduced", "not checked"
RULE = (
    "A test holds if all its cases pass, and is not reproduced if fewer than half do. A claim whose tests "
    "disagree holds partly. The counts are cases passed."
)


def _test_verdict(cases: list[Case]) -> str:
    passed = sum(case.passed for case in cases)
    if not cases:
        return NOT_CHECKED
    return HOLDS if passed == len(cases) else PARTLY if 2 * passed >= len(cases) else NOT_REPRODUCED


def _view_title(results: Results, view: str) -> str:
    return "the printed means" if view == PRINTED else results.study.views[view].title


@dataclass(frozen=True)
class Assessment:
    name: str
    claim: Claim
    cases: dict[str, list[list[Case]]]  # by view, then by test

    def verdict(self, view: str | None = None) -> str:
        """A claim is not checked unless all its tests could be made."""
        verdicts = {_test_verdict(cases) for cases in self.cases[view or self.claim.views[0]]}
        return (
            NOT_CHECKED
            if not verdicts or NOT_CHECKED in verdicts
            else PARTLY
            if len(verdicts) > 1
            else verdicts.pop()
        )

    def summary(self, view: str) -> str:
        if view not in self.cases:
            return ""
        tests = self.cases[view]
        if (verdict := self.verdict(view)) == NOT_CHECKED:
            return verdict
        if len(tests) == len(tests[0]) == 1:
            return f"{verdict} ({tests[0][0].figures})"
        return (
            f"{verdict} ({', '.join(f'{sum(c.passed for c in cases)} of {len(cases)}' for cases in tests)})"
        )


def _cases(results: Results, test: Check, view: str) -> list[Case]:
    found = gather(results, test, view)
    return list(CHECKERS[test.kind].cases(found, test)) if found else []


def assess(results: Results) -> list[Assessment]:
    return [
        Assessment(
            name, claim, {view: [_cases(results, t, view) for t in claim.tests] for view in claim.views}
        )
        for name, claim in paper_of(results).claims.items()
    ]


def claims_in_words(assessments: list[Assessment]) -> str:
    counts = Counter(found.verdict() for found in assessments)
    words = {
        HOLDS: "held",
        PARTLY: "held in part",
        NOT_REPRODUCED: "did not reproduce",
        NOT_CHECKED: "could not be checked",
    }
    parts = [f"{counts[verdict]} {text}" for verdict, text in words.items() if counts[verdict]]
    return f"Of the claims that we list, {', '.join(parts)}." if parts else ""


def _subject(results: Results, test: Check) -> str:
    def titles(names: list[str]) -> str:
        methods = [m for name in names for m in results.group(name) or [name]]
        texts = [results.methods[m].title if m in results.methods else m for m in methods]
        return "; ".join(texts) if len(texts) <= 4 else f"{texts[0]} and {len(texts) - 1} others"

    return titles(test.methods) + (f", against {titles(test.others)}" if test.others else "")


def evidence_tables(results: Results, found: Assessment) -> list[Table]:
    """One for each test: a row for each case, and a column for each view."""
    tables = []
    for at, test in enumerate(found.claim.tests):
        columns = {view: {case.name: case for case in tests[at]} for view, tests in found.cases.items()}
        rows = [
            [name, *(_outcome(cases.get(name)) for cases in columns.values())]
            for name in dict.fromkeys(name for cases in columns.values() for name in cases)
        ]
        header = ["Case", *(_sentence(_view_title(results, view)) for view in columns)]
        title = f"{_subject(results, test)}. To pass: {CHECKERS[test.kind].rule(test)}"
        notes = (
            [] if rows else ["The run lacks a method that this test needs, or has too few datasets or folds."]
        )
        tables.append(Table(title, header, rows, notes, keys=len(header)))
    return tables


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _outcome(case: Case | None) -> str:
    return f"{'Pass' if case.passed else 'Fail'}: {case.figures}" if case else "n/a"


def summary_table(results: Results, assessments: list[Assessment]) -> Table:
    deciding = {found.claim.views[0] for found in assessments if found.claim.tests}
    beside = list(dict.fromkeys(view for found in assessments for view in found.claim.views[1:]))
    rows = []
    for found in assessments:
        first, *others = found.claim.views
        verdict = found.summary(first)
        verdict += f"; {_view_title(results, first)}" * (first in deciding - {LIKE_FOR_LIKE})
        rows.append([found.claim.says, verdict, *(found.summary(v) if v in others else "" for v in beside)])
    header = ["Claim", "Verdict", *(_sentence(_view_title(results, view)) for view in beside)]
    notes = [
        "Unless a verdict names another view, it is like for like: every method is run as described, "
        "and all are scored by the same rules.",
        RULE,
    ]
    if missing := [
        name for name in paper_of(results).cells["dataset"].unique() if not _was_run(results, name)
    ]:
        notes.append(f"Not run, so in no verdict: {', '.join(missing)}.")
    return Table("The paper's claims", header, rows, notes if rows else [], keys=len(header))


def _was_run(results: Results, dataset: str) -> bool:
    return any(results.complete(dataset, method) for method in results.methods)


@output("claims", PAPER, PaperOutput)
def claims_table(part: Selection) -> Table:
    return summary_table(part.results, part.results.derived(assess))


@output("claim_cases", PAPER, PaperOutput)
def claim_cases_table(part: Selection) -> Table:
    rows = [
        [
            found.name,
            CHECKERS[test.kind].rule(test),
            _view_title(part.results, view),
            case.name,
            _outcome(case),
        ]
        for found in part.results.derived(assess)
        for view, tests in found.cases.items()
        for test, cases in zip(found.claim.tests, tests, strict=True)
        for case in cases
    ]
    return Table("Every case of every claim", ["Claim", "To pass", "View", "Case", "Outcome"], rows, keys=5)
