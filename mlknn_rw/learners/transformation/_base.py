"""What the problem transformations have in common."""

from mlknn_rw.learners._members import MemberTrainer
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners._wrapper import Wrapper
from mlknn_rw.learners.tree._c45 import C45
from mlknn_rw.utils._types import Array, Matrix


class Transformation(Wrapper):
    """A learner that hands single-label problems to copies of `estimator`, by default C4.5."""

    def _member_categories(self) -> Array:
        return self._nominal if self.estimator is None else self._categories

    def _trainer(self, X: Matrix, groups: Array | None, sample_weight: Array | None) -> MemberTrainer:
        member = self._member(C45() if self.estimator is None else self.estimator)
        return MemberTrainer(member, X, Metadata(groups, sample_weight))
