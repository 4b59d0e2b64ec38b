"""How the cases that the metrics' formulas leave open are scored."""

from dataclasses import dataclass

from mlknn_rw.utils._validation import check_choice, check_number


@dataclass(frozen=True)
class Conventions:
    """How the cases that the formulas leave open are scored. The defaults are the like-for-like view.

    Parameters
    ----------
    ranking_loss_ties : {"index", "correct", "wrong", "half"}, default="index"
        A relevant and an irrelevant label with equal scores, in ranking loss. "index" is Mulan's rule:
        the higher label index ranks first. "wrong" is scikit-learn's.
    f_empty_label, f_empty_row : float, default=0.0 and 1.0
        F, precision, recall and Jaccard index of a label, or a row, that has no positive and is
        predicted none.
    g_mean : {"rates", "precision_recall"}, default="rates"
        G is sqrt(TPR·TNR), or sqrt(precision·recall).
    g_undefined_label, g_undefined_row : float, default=1.0
        In G, the value of a label's, or a row's, rate, precision or recall when its denominator is 0.
    g_skip_absent_labels : bool, default=True
        Leave labels with no positive test row out of macro G.
    fill_empty : bool, default=False
        Replace an empty prediction by the top-scored label.
    fill_empty_ties : {"higher", "lower"}, default="higher"
        Of several top-scored labels, the one with this index fills an empty prediction.
    """

    ranking_loss_ties: str = "index"
    f_empty_label: float = 0.0
    f_empty_row: float = 1.0
    g_mean: str = "rates"
    g_undefined_label: float = 1.0
    g_undefined_row: float = 1.0
    g_skip_absent_labels: bool = True
    fill_empty: bool = False
    fill_empty_ties: str = "higher"

    def __post_init__(self) -> None:
        check_choice("ranking_loss_ties", self.ranking_loss_ties, ("index", "correct", "wrong", "half"))
        check_choice("g_mean", self.g_mean, ("rates", "precision_recall"))
        check_choice("fill_empty_ties", self.fill_empty_ties, ("higher", "lower"))
        for name in ("f_empty_label", "f_empty_row", "g_undefined_label", "g_undefined_row"):
            check_number(name, getattr(self, name), 0, 1)
        for name in ("g_skip_absent_labels", "fill_empty"):
            check_choice(name, getattr(self, name), (True, False))


LIKE_FOR_LIKE = Conventions()
CONVENTIONS = {"default": LIKE_FOR_LIKE, "mulan": Conventions(f_empty_label=1.0)}
