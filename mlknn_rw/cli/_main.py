"""The `mlknn-rw` command. Heavy imports wait until the arguments are known to be good."""

import argparse
import shlex
import sys
import textwrap
from datetime import datetime
from io import TextIOWrapper
from pathlib import Path

import yaml

from mlknn_rw import __version__
from mlknn_rw.cli import _tagger_words
from mlknn_rw.config._catalogue import CODE, GROUPS, Catalogue, shipped
from mlknn_rw.config._compose import compose_job
from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._overrides import expand
from mlknn_rw.config._user_code import ALL_PATH_KEYS, check_not_shadowed, import_paths
from mlknn_rw.model._errors import FitError

_HELP = """\
to train a tagger and use it (each has its own --help):
  mlknn-rw train data=tickets.csv labels=tags model=tickets.model
  mlknn-rw predict model=tickets.model data=new.csv output=tagged.csv

examples:
  mlknn-rw experiment=demo
  mlknn-rw experiment=benchmark +method=my_module.MyClassifier 'dataset=[flags,emotions,birds]'
  mlknn-rw 'dataset=[yeast,scene]' 'method=[mlknn,csmlaknn]' protocol=cv10x5 output=out
  mlknn-rw -m dataset=scene method=mlrwknn methods.mlrwknn.n_neighbors=5,15,29
  mlknn-rw data=mine.csv labels=3 'method=[mlknn,my_method.yaml,my_module.MyClassifier]'

settings:
  data=FILE            your own file (CSV, xlsx, JSON, Parquet, ARFF, LIBSVM, fastText...), or a list
  test=FILE            the test file that goes with it, in place of cross-validation
  labels=N             its labels: the last N columns, first:N, names, a column of tags, or a file
  drop=[A,B]           columns to leave out
  groups=COLUMN        rows with the same value stay in one fold
  unknown=mask         what a blank label means: mask, negative or drop
  kinds={zip:category} a column's kind: number, category, text, date or tags
  header=false         the file has no header; tag_separator=/ says what separates its tags
  +method=NAME         add a method to those that the experiment, or method=, chose
  methods.NAME.KEY=V   a parameter of a selected method
  outside=FILE         results made elsewhere; export_folds=true writes the folds to make them on
  metrics=[A,B]        the metrics that get tables and figures, or your own as MODULE.FUNCTION
  control=NAME         the method that is tested against the rest
  time_limit=SECONDS   for each fit
  refit=[A,B]          fit these here, and compare them with the benchmark's reference results
  reuse=[A,B]          keep the stored results of these methods of your own; by default they are refitted
  output=DIR           where the files go
  store=DIR            where predictions are kept (OUTPUT/store)
  n_jobs=N             workers (-1: one for each core)
  seed=N               of the folds, and of anything random in a method

choices:
"""


def _parser() -> argparse.ArgumentParser:
    choices = (f"{group}: {', '.join(shipped(group))}" for group in GROUPS)
    lists = (textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="      ") for line in choices)
    parser = argparse.ArgumentParser(
        prog="mlknn-rw",
        description="Compare multi-label classifiers, and write tables, tests, figures and a report.",
        epilog=_HELP + "\n".join(lists),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="Hydra overrides")
    parser.add_argument("-m", "--multirun", action="store_true", help="sweep over comma-separated values")
    parser.add_argument("-c", "--cfg", choices=["job"], help="print the resolved configuration and stop")
    parser.add_argument("-cd", "--config-dir", type=Path, help="another folder with method/ or experiment/")
    parser.add_argument("--list-datasets", action="store_true", help="list them with their statistics")
    parser.add_argument("--version", action="version", version=__version__)
    return parser


def _run(arguments: argparse.Namespace, command: str) -> int:
    if arguments.list_datasets:
        from mlknn_rw.data._statistics import describe_datasets

        shown = ["domain", "rows", "features", "labels", "cardinality", "mean_ir"]
        print(
            describe_datasets()[shown]
            .round(2)
            .astype("string")
            .fillna("?")
            .reset_index()
            .to_string(index=False)
        )
        return 0
    if arguments.config_dir and not arguments.config_dir.is_dir():
        raise ConfigError(f"{arguments.config_dir}: no such folder.")
    folders = [Path(), *filter(None, [arguments.config_dir])]
    catalogue, now = Catalogue(folders), datetime.now()
    jobs = expand(arguments.overrides, arguments.multirun, catalogue)
    composed = [compose_job(job.overrides, catalogue, now) for job in jobs]
    if arguments.cfg:
        print(yaml.safe_dump_all([job.values for job in composed], sort_keys=False, allow_unicode=True))
        return 0
    sys.path.extend(str(folder.resolve()) for folder in folders)  # for the user's own estimators
    if catalogue.saved_run and (code := catalogue.saved_run / CODE).is_dir():
        print(f"Your modules are taken from {code}, as they were in that run.")
        sys.path.insert(0, str(code.resolve()))
    else:
        check_not_shadowed(import_paths([job.values for job in composed], ALL_PATH_KEYS), folders)

    from mlknn_rw.cli._compare import run_command
    from mlknn_rw.data._dataset import DatasetError

    try:
        return run_command(composed, [job.swept for job in jobs], command)
    except DatasetError as error:
        raise ConfigError(str(error)) from None


def _run_tagger(command: str, words: list[str]) -> int:
    try:
        composed, own = _tagger_words.read_words(command, words)

        from mlknn_rw.cli._tagger import predict_command, train_command

        (train_command if command == "train" else predict_command)(composed, own)
        return 0
    except ValueError as error:  # a slip, or a data file or model that cannot be used
        status, message = 2, f"Error: {' '.join(str(error).split())}"
    except (OSError, FitError) as error:
        status, message = 1, f"Error: {str(error).rstrip('.')}. Nothing was written."
    except KeyboardInterrupt:
        status, message = 130, "Interrupted. Nothing was written."
    print(message, file=sys.stderr)
    return status


def main(argv: list[str] | None = None) -> int:
    """0 on success, 1 if a fit failed or a file could not be written, 2 for bad input, 130 on Ctrl-C."""
    if isinstance(sys.stdout, TextIOWrapper):  # a console may lack β
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    if words and words[0] in _tagger_words.HELP:
        return _run_tagger(words[0], _tagger_words.parser(words[0]).parse_args(words[1:]).words)
    arguments = _parser().parse_intermixed_args(words)
    try:
        return _run(arguments, shlex.join(["mlknn-rw", *words]))
    except ConfigError as error:
        status, message = 2, f"Error: {error}"
    except OSError as error:
        status, message = 1, f"Error: {error}. Finished fits are kept: mend this and run the command again."
    except KeyboardInterrupt:
        status, message = 130, "Interrupted. Finished fits are kept: run the command again to resume."
    print(message, file=sys.stderr)
    return status
