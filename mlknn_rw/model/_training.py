"""From a study to a trained tagger."""

import warnings
from collections import Counter
from collections.abc import Callable

from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._study import Study
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._wording import quote
from mlknn_rw.learners._protocol import check_parameters, takes_unknown_labels
from mlknn_rw.model._errors import FitError
from mlknn_rw.model._fitted import Training
from mlknn_rw.model._rule import DecisionRule, decision_layer
from mlknn_rw.model._trained import TrainedModel
from mlknn_rw.model._validation import Validation, check_protocol
from mlknn_rw.run._console import Console
from mlknn_rw.run._datasets import Loader, is_registered

# Raises if the result could not be saved, before any time is spent on it.
Check = Callable[[Dataset, dict[str, FitSpec]], None]


def _specs(study: Study, rule: DecisionRule, console: Console) -> dict[str, FitSpec]:
    specs = {}
    for (_, name), run in study.runs.items():
        specs[name] = spec = rule.applied(run.spec)
        if rule and decision_layer(run.spec.estimator)[1] is None:
            console.say(f"{name} has no target or min_precision, so it is put inside TunedThresholds.")
        try:
            if spec.tuning is None:
                check_parameters(spec.estimator)
        except ValueError as error:
            raise ConfigError(f"methods.{name}: {error}") from None
    return specs


def _dataset(study: Study, console: Console) -> Dataset:
    ((name, source),) = study.sources.items()
    if (data := Loader(console).load(name, source, official=False)) is None:
        raise ConfigError(f"The dataset {name} cannot be had.")
    for what, names in (("feature", data.schema["features"]), ("label", data.label_names)):
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise ConfigError(f"{data.name}: two {what}s are named {quote(twice[0])}; rename one.")
    return data


def train_model(
    study: Study, rule: DecisionRule, console: Console, check: Check | None = None
) -> TrainedModel:
    """Chooses among the study's methods, estimates the scores, and fits on all rows but a test file's."""
    if len(study.sources) != 1:
        raise ConfigError(f"train takes one dataset, not {len(study.sources)}.")
    check_protocol(study.config.protocol)
    specs, data = _specs(study, rule, console), _dataset(study, console)
    for name, spec in {} if data.known.all() else specs.items():
        if not takes_unknown_labels(spec.estimator):
            console.warn(f"{name} cannot leave unknown labels out, so it learns them as 0.")
    rows = data.take(slice(data.n_train)) if data.n_train else data
    if check:
        check(rows, specs)

    training = Training(rows, study.config.seed, is_registered(*study.sources.values()))
    validation = Validation(data, training.is_registered, study.config, console)
    name, estimate = validation.choose_and_estimate(specs, rule.metric)
    console.say(f"Fitting {name} on {len(rows.Y):,} rows.")
    with warnings.catch_warnings(record=True) as caught:
        try:
            fitted = training.fit(specs[name])
        except Exception as error:
            raise FitError(f"{name} failed: {one_line(error)}") from error
    for line in {warning.category: one_line(warning.message) for warning in caught}.values():
        console.warn(f"{name}: {line}")
    return TrainedModel(name, fitted, estimate)
