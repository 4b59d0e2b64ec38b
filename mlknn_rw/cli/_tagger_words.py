"""The words of `mlknn-rw train` and `mlknn-rw predict`. It imports nothing heavy."""

import argparse
import re
from pathlib import Path

from mlknn_rw.config._catalogue import Catalogue
from mlknn_rw.config._compose import Composed, compose_job
from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._overrides import expand

_TRAIN = """\
Train a tagger, say what to expect of it on new rows, and save it. The file holds the training rows.

  mlknn-rw train data=tickets.csv labels=tags model=tickets.model

settings:
  data=FILE            the training table; or dataset=NAME, a registered one
  labels=NAME          its labels: a column of tags, the last N columns, first:N, names, or a file
  model=FILE           where the model goes
  method=NAME          label_adaptive, or any other; of 'method=[A,B]' the best is taken
  methods.NAME.KEY=V   a parameter of a selected method
  target=NAME          what the decisions serve: f_macro, f_micro, hamming_loss or subset_accuracy
  min_precision=0.9    in its place, predict as much as keeps the precision at this
  groups=COLUMN        rows with the same value are held out together
  unknown=mask         what a blank label means: mask, negative or drop
  protocol=NAME        how rows are held out: cv5, cv10, cv10x5, holdout or ordered; or test=FILE
  drop, kinds, header, tag_separator, n_jobs, seed and progress are as in mlknn-rw --help
"""
_PREDICT = """\
Tag the rows of a file. If it has labels, print the scores too.

  mlknn-rw predict model=tickets.model data=new.csv output=tagged.csv

settings:
  model=FILE           a model from mlknn-rw train
  data=FILE            the new rows, in any format; columns are matched by name
  output=FILE.csv      where the tagged table goes
  explain=true         add each tag's most telling features and training rows
  trusted=[A,B]        your own classes that the model may use, as in my_module.MyClassifier
  refit=true           fit the method again, and leave the file's fitted state unread
  header, labels, tag_separator and unknown say where this file differs from the training file
  progress=false       hide the progress bar
"""
HELP = {"train": _TRAIN, "predict": _PREDICT}
_READING = ("data", "labels", "unknown", "header", "tag_separator", "progress")
# For each command, the keys that it shares with the main one, and its own.
_KEYS = {
    "train": (
        (*_READING, "test", "drop", "groups", "kinds", "method", "dataset", "protocol", "n_jobs", "seed"),
        ("model", "target", "min_precision"),
    ),
    "predict": ((*_READING, "output"), ("model", "explain", "trusted", "refit")),
}
_SECTIONS = {"methods": "method", "datasets": "dataset"}


def parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"mlknn-rw {command}", description=HELP[command], formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="KEY=VALUE")
    return parser


def read_words(command: str, words: list[str]) -> tuple[Composed, dict[str, str]]:
    """The configuration, and the command's own keys as text."""
    (shared, own), catalogue = _KEYS[command], Catalogue([Path()])
    given, rest = {}, []
    for word in words:
        head, equals, value = word.partition("=")
        if not equals and not head.startswith("~"):
            raise ConfigError(f"Cannot read {word!r}: write KEY=VALUE. See mlknn-rw {command} --help.")
        key, dot, _ = head.lstrip("+~").partition(".")
        check_known(f"setting of {command}:", [_SECTIONS.get(key, key) if dot else key], [*shared, *own])
        if head in own:
            given[head] = re.sub(r"""^(['"])(.*)\1$""", r"\2", value)
        else:
            rest.append(word)
    named = {word.partition("=")[0] for word in words if word.partition("=")[2] not in ("", "null")}
    for key in ["model", "data", "output"] if command == "predict" else ["model", "data"]:
        if key not in named and not (key == "data" and "dataset" in named):
            raise ConfigError(f"{command} needs {key}=FILE. See mlknn-rw {command} --help.")
    if command == "train":
        rest = [
            f"{key}={v}" for key, v in (("method", "label_adaptive"), ("protocol", "cv5")) if key not in named
        ] + rest
    try:
        (job,) = expand(rest, False, catalogue)
    except ConfigError as error:
        raise ConfigError(str(error).replace(", or add -m to sweep", "")) from None
    return compose_job(job.overrides, catalogue), given
