"""The options that every table and figure takes."""

from dataclasses import dataclass, field

from mlknn_rw.config._errors import check_known
from mlknn_rw.config._schema import LIKE_FOR_LIKE, TableStyle
from mlknn_rw.config._study import Study


@dataclass(frozen=True, kw_only=True)
class Output(TableStyle):
    """A list that is left out means all of the run's own. A kind with more options has a subclass."""

    kind: str
    title: str = "{title}"
    note: str | None = None
    methods: list[str] | None = None
    datasets: list[str] | None = None
    metrics: list[str] | None = None
    views: list[str] = field(default_factory=lambda: [LIKE_FOR_LIKE])
    shown: int | None = None  # how many metrics go into the report as well as into files
    shown_views: list[str] | None = None  # likewise
    control: str | None = None
    needs: list[str] = field(default_factory=list)  # methods without which it is left out

    def check(self, where: str, study: Study) -> None:
        names = study.names
        check_known(f"method in {where}:", self.methods or [], names.columns | names.groups)
        check_known(f"method in {where}.needs:", self.needs, names.columns)
        check_known(f"dataset in {where}:", self.datasets or [], names.datasets)
        check_known(f"view in {where}:", self.views, names.views)
        check_known(f"view in {where}.shown_views:", self.shown_views or [], self.views)
        check_known(f"control in {where}:", filter(None, [self.control]), names.columns)
