"""The options of the tables and figures that need a paper."""

from dataclasses import dataclass

from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._study import Study
from mlknn_rw.report._options import Output
from mlknn_rw.reproduction._study import PaperStudy, Reproduction


@dataclass(frozen=True, kw_only=True)
class PaperOutput(Output):
    printed_table = "scores"  # the one that it needs; a subclass may name another

    def check(self, where: str, study: Study) -> None:
        if not isinstance(study, PaperStudy):
            raise ConfigError(f"{where}: the kind {self.kind!r} needs a `paper` section.")
        super().check(where, study)
        if self.printed_table not in ("scores", *study.paper.tables):
            raise ConfigError(
                f"{where}: the kind {self.kind!r} needs printed {self.printed_table}; this paper has none."
            )
        self.check_paper(where, study.paper)

    def check_paper(self, where: str, paper: Reproduction) -> None:
        """For options that name a part of the paper."""


def needing(table: str) -> type[PaperOutput]:
    return type("PaperOutput", (PaperOutput,), {"printed_table": table})
