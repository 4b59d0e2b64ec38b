"""Every public name is documented in numpydoc's form, and the docstring agrees with the code."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator

import mlknn_rw
from mlknn_rw import evaluation

PUBLIC = [
    value
    for module in (mlknn_rw, evaluation)
    for value in (getattr(module, name) for name in module.__all__)
    if inspect.isclass(value) or inspect.isfunction(value)
]
ESTIMATORS = [
    value
    for value in PUBLIC
    if inspect.isclass(value) and issubclass(value, BaseEstimator) and not inspect.isabstract(value)
]
METHODS = {
    member.__qualname__: member
    for value in filter(inspect.isclass, PUBLIC)
    for name, member in inspect.getmembers(value, inspect.isfunction)
    if not name.startswith("_") and member.__module__.startswith("mlknn_rw")
}
FUNCTIONS = [*filter(inspect.isfunction, PUBLIC), *METHODS.values()]


def entries(value, section):
    """The names that a section lists."""
    body = re.search(rf"^{section}\n-+\n(.*?)(?=^[\w ]+\n---|\Z)", inspect.getdoc(value) or "", re.M | re.S)
    heads = re.findall(r"^(\S.*?)(?: : .*)?$", body[1] if body else "", re.M)
    return {name.strip(" *") for head in heads for name in head.split(",")}


def parameters(value):
    return {name for name in inspect.signature(value).parameters if name[0] != "_"} - {"self", "cls"}


def qualified(value):
    return value.__qualname__


@pytest.mark.parametrize("function", FUNCTIONS, ids=qualified)
def test_a_function_describes_what_it_takes_and_gives(function):
    assert inspect.getdoc(function)
    assert entries(function, "Parameters") == parameters(function)
    if inspect.signature(function).return_annotation not in (None, "None"):
        assert entries(function, "Returns") or entries(function, "Yields")


@pytest.mark.parametrize("cls", list(filter(inspect.isclass, PUBLIC)), ids=qualified)
def test_a_class_describes_its_fields(cls):
    assert cls.__doc__
    if not issubclass(cls, Exception):
        assert parameters(cls) <= entries(cls, "Parameters") | entries(cls, "Attributes")


@pytest.mark.parametrize("cls", ESTIMATORS, ids=qualified)
def test_an_estimator_constrains_each_parameter_and_describes_what_it_learns(cls):
    assert set(cls._constraints) == parameters(cls) == entries(cls, "Parameters")
    random = np.random.default_rng(0)
    X, Y = pd.DataFrame(random.random((40, 3)), columns=list("abc")), random.integers(0, 2, (40, 3))
    members = {
        "ResampledClassifier": [mlknn_rw.MLROS()],
        "StackedClassifier": [[("knn", mlknn_rw.MLkNN())]],
        "TunedThresholds": [mlknn_rw.MLkNN()],
    }
    model = cls(*members.get(cls.__name__, []))
    getattr(model, "fit" if hasattr(model, "fit") else "fit_resample")(
        X, Y[:, 0] if cls is mlknn_rw.C45 else Y
    )
    assert {name for name in dir(model) if re.fullmatch(r"[a-z]\w*_", name)} == entries(cls, "Attributes")
