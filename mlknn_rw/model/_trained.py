"""What training gives, and a model file holds."""

from dataclasses import dataclass

from mlknn_rw.model._estimate import Estimate
from mlknn_rw.model._fitted import FittedMethod
from mlknn_rw.model._rule import rule_of


@dataclass(frozen=True)
class TrainedModel:
    method: str
    fitted: FittedMethod
    estimate: Estimate

    def __str__(self) -> str:
        (rows, labels), rule = self.fitted.training.data.Y.shape, rule_of(self.fitted.unfitted)
        return f"{self.method} with {rule}, trained on {rows:,} rows and {labels:,} labels.\n{self.estimate}"
