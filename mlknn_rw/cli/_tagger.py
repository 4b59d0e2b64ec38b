"""What `mlknn-rw train` and `mlknn-rw predict` do, and what they print."""

import re
import sys
from dataclasses import fields
from functools import partial
from pathlib import Path

from mlknn_rw.config._compose import Composed
from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._parse import parse
from mlknn_rw.data._read import Options
from mlknn_rw.model._file import check_can_save, read_model, write_model
from mlknn_rw.model._output import check_output, write_csv
from mlknn_rw.model._rows import read_rows
from mlknn_rw.model._rule import DecisionRule
from mlknn_rw.model._tagging import Tagging
from mlknn_rw.model._tally import Tally
from mlknn_rw.model._training import train_model
from mlknn_rw.run._console import Console


def _flag(own: dict[str, str], key: str) -> bool:
    check_known(f"value of {key}:", [word := own.get(key, "false").lower()], ("true", "false"))
    return word == "true"


def _rule(own: dict[str, str]) -> DecisionRule:
    try:
        floor = float(own["min_precision"]) if "min_precision" in own else None
    except ValueError:
        raise ConfigError(
            f"min_precision must be a number such as 0.9, not {own['min_precision']!r}."
        ) from None
    return DecisionRule(own.get("target"), floor)


def train_command(composed: Composed, own: dict[str, str]) -> None:
    from mlknn_rw.api._train import (
        training_study,
    )  # it brings the report's libraries, which predict can spare

    sys.path.append(str(Path().resolve()))  # for the user's own estimators
    path, rule = Path(own["model"]).expanduser(), _rule(own)
    study = training_study(composed, rule)
    console = Console(print, print, lambda line: print(f"Warning: {line}", file=sys.stderr))
    model = train_model(study, rule, console, partial(check_can_save, path, study.inputs))
    print(f"\n{model}\n")
    lines = write_model(path, model)
    size = path.stat().st_size / 1e6
    print(f"The model is in {path} ({size:,.1f} MB). It holds the training rows, so guard it as you do them.")
    print(*lines, sep="\n", end="\n" * bool(lines))


def _scores(tally: Tally, expected: dict[str, list[float]]) -> str:
    lines = [f"{f'On {tally.rows:,} labelled rows':26}  score  expected"]
    lines += [
        f"  {name:24} {value:.4f}    {expected[str(name)][0]:.4f}" for name, value in tally.figures().items()
    ]
    if absent := int(((tally.by_label[1] == 0) & (tally.by_label[3] > 0)).sum()):
        lines.append(f"No row has {absent:,} of the labels, and each of those counts as 0 in f_macro.")
    if untagged := tally.rows - int(tally.by_row[2]):
        lines.append(f"Rows without any of the model's labels: {untagged:,}. They are scored as having none.")
    return "\n".join(lines)


def predict_command(composed: Composed, own: dict[str, str]) -> None:
    values, explain, refit = composed.values, _flag(own, "explain"), _flag(own, "refit")
    data, output = (Path(parse(str, values[key], key)).expanduser() for key in ("data", "output"))
    path, progress = Path(own["model"]).expanduser(), parse(bool, values["progress"], "progress")
    check_output(output, [path, data])
    if not data.exists():  # before a refit takes its time
        raise ConfigError(f"{data}: no such file.")
    if trusted := dict.fromkeys(re.findall(r"""[^\s,\[\]'"]+""", own.get("trusted", ""))):
        sys.path.append(str(Path().resolve()))
    model = read_model(path, trusted, refit, partial(print, flush=True))

    options = Options(**{field.name: values[field.name] for field in fields(Options)})
    rows = read_rows(data, model.fitted.training.data, options, with_labels=True)
    check_output(output, rows.files)
    tagging = Tagging(model.fitted, rows, explain)
    for line in tagging.notices:
        print(line)
    write_csv(tagging.batches(progress), output)
    if tagging.tally:
        print(f"\n{_scores(tagging.tally, model.estimate.figures)}\n")
    print(f"Tagged rows: {len(rows.features):,}. They are in {output}")
