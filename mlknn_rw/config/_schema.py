"""The configuration's sections as dataclasses. conf/config.yaml has the top level's defaults."""

from dataclasses import dataclass, field
from typing import Any, Literal

from mlknn_rw.utils._validation import check_choice, check_count, check_number

LIKE_FOR_LIKE = "like_for_like"  # the view that every run has
_K_FOLD = ("random", "mulan", "stratified", "ordered")
TRAINING_CHANGES = ("train_fraction", "label_noise", "label_missing", "positives_missing")


@dataclass(frozen=True)
class Protocol:
    """How a dataset is split, and what is done to each fold's training rows."""

    splitter: Any  # one of our names, or a scikit-learn splitter
    folds: int = 1
    repeats: int = 1
    test_size: float | None = None  # of a holdout
    train_fraction: float = 1.0
    label_noise: float = 0.0
    label_missing: float = 0.0
    positives_missing: float = 0.0

    def __post_init__(self) -> None:
        if not self.is_custom:
            check_choice("splitter", self.splitter, (*_K_FOLD, "holdout", "official"))
        check_count("repeats", self.repeats)
        if self.splitter in _K_FOLD:
            check_count("folds", self.folds, 2)
        elif self.folds != 1:
            raise ValueError(f"folds has no meaning for protocol={self.splitter}.")
        if self.repeats > 1 and (self.is_custom or self.splitter in ("official", "ordered")):
            raise ValueError(f"repeats has no meaning for protocol={self.splitter}.")
        if self.splitter == "holdout":
            check_number("test_size", self.test_size, 0, 0.99, above=True)
        elif self.test_size is not None:
            raise ValueError("test_size goes with protocol=holdout.")
        check_number("train_fraction", self.train_fraction, 0, 1, above=True)
        for key in TRAINING_CHANGES[1:]:
            check_number(key, getattr(self, key), 0, 1)

    @property
    def is_custom(self) -> bool:
        return not isinstance(self.splitter, str | type) and hasattr(self.splitter, "split")

    @property
    def changes_training(self) -> bool:
        return any(getattr(self, key) != getattr(Protocol, key) for key in TRAINING_CHANGES)

    def __str__(self) -> str:
        if self.is_custom:
            text = f"the folds of {type(self.splitter).__name__}"
        elif self.splitter == "ordered":
            text = f"{self.folds} folds in row order, each trained on the rows before it"
        elif self.splitter == "official":
            text = "the published training and test split"
        elif self.splitter == "holdout":
            text = f"a holdout of {self.test_size:.0%}"
        else:
            kind = "Mulan's" if self.splitter == "mulan" else self.splitter
            text = f"{self.folds}-fold cross-validation ({kind} folds)"
        text = f"{self.repeats} repeats of {text}" if self.repeats > 1 else text
        if self.train_fraction < 1:
            text += f", on {100 * self.train_fraction:g}% of the training rows"
        for share, what in (
            (self.label_noise, "training labels flipped"),
            (self.positives_missing, "positive training labels set to 0"),
            (self.label_missing, "training labels hidden"),
        ):
            text += f", with {100 * share:g}% of the {what}" if share else ""
        return text


@dataclass(frozen=True)
class Backend:
    name: Literal["local", "dask"]
    address: str | None = None
    timeout: float = 30


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a dataset is read. These are arguments of `load_dataset` and `read_dataset`."""

    labels: Any = None
    drop: list[str] | None = None
    groups: str | None = None
    unknown: Any = None
    kinds: dict[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class FileReading(Reading):
    """With those of `read_dataset` alone."""

    tag_separator: str | None = None
    header: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Registered(Reading):
    """`datasets.NAME`."""

    path: str | None = None


@dataclass(frozen=True, kw_only=True)
class DataFile(FileReading):
    """An entry of `data`."""

    path: str
    test: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Variants:
    """`variants.GROUP`: changed runs of some methods."""

    of: list[str] | None = None
    set: dict[str, Any] = field(default_factory=dict)
    vary: dict[str, list[Any]] = field(default_factory=dict)
    label: str | None = None
    datasets: list[str] | None = None
    folds: int | None = None
    measure: Literal["time", "memory"] | None = None

    def __post_init__(self) -> None:
        if len(self.vary) > 1:
            raise ValueError(f"vary takes one key, not {', '.join(self.vary)}; sweep over several with -m.")
        for key, values in self.vary.items():
            if not values or len(set(map(str, values))) < len(values):
                raise ValueError(f"vary.{key} needs values, each given once.")
        if self.folds is not None:
            check_count("folds", self.folds)


@dataclass(frozen=True)
class View:
    """`views.NAME`: a way of scoring the same predictions. The rules are fields of `Conventions`."""

    title: str
    rules: dict[str, Any] = field(default_factory=dict)
    by_method: dict[str, dict[str, Any]] = field(default_factory=dict)
    folds: int | None = None  # score only the first so many

    def __post_init__(self) -> None:
        if self.folds is not None:
            check_count("folds", self.folds)

    def rules_for(self, base: str) -> dict[str, Any]:
        return {**self.rules, **self.by_method.get(base, {})}


@dataclass(frozen=True, kw_only=True)
class TableStyle:
    """`tables`. An output may set any of these for itself."""

    decimals: int = 4
    deviations: bool = True
    ranks: bool = True  # in each cell
    arrows: bool = False  # ↑ and ↓ in place of "higher is better"
    marks: bool = False  # • and ◦ against the control, and a row of win/tie/loss
    transpose: bool = False
    booktabs: bool = False  # LaTeX that requires the package
    wide: bool | None = None  # table*; None decides by the width
    page_width: int = 345  # in points: the article class's, with one column

    def __post_init__(self) -> None:
        check_count("decimals", self.decimals, 0)
        check_count("page_width", self.page_width, 150)


@dataclass(frozen=True)
class Config(FileReading):
    """The top level. `Study` has the sections that need more than their types checked."""

    datasets: dict[str, Registered]
    methods: dict[str, dict[str, Any]]
    protocol: Protocol
    backend: Backend
    seed: int
    n_jobs: int
    progress: bool
    title: str
    metrics: list[Any]
    significance: float
    data: list[Any] = field(default_factory=list)
    test: list[str] = field(default_factory=list)
    outside: list[Any] = field(default_factory=list)
    max_folds: int | None = None
    time_limit: float | None = None
    time_outs: Literal["fail", "rank_last"] = "fail"
    reference: str | None = None
    refit: list[str] = field(default_factory=list)
    reuse: list[str] = field(default_factory=list)
    output: str | None = None
    store: str | None = None
    export_folds: bool = False
    conventions: Any = "default"
    decisions: Literal["own", "by_metric"] = "own"
    control: str | None = None
    tables: TableStyle = field(default_factory=TableStyle)
    settings: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    variants: dict[str, Variants | None] = field(default_factory=dict)
    views: dict[str, View] = field(default_factory=dict)
    like_for_like: dict[str, str] = field(default_factory=dict)
    aside: list[str] = field(default_factory=list)
    outputs: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    paper: Any = None  # `reproduction` reads it
    slow: dict[str, list[str]] = field(default_factory=dict)
    run_slow: bool = False

    @property
    def ranks_unfinished(self) -> bool:
        return self.time_outs == "rank_last"

    def __post_init__(self) -> None:
        check_count("seed", self.seed, 0)
        check_number("significance", self.significance, 0, 0.5, above=True)
        if self.max_folds is not None:
            check_count("max_folds", self.max_folds)
        if self.time_limit is not None:
            check_number("time_limit", self.time_limit, above=True)
        if self.n_jobs == 0:
            raise ValueError("n_jobs must be a number of workers, or -1 for one on each core, not 0.")
