"""Data flows one way: a layer imports only from those below it, and no modules import each other."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "mlknn_rw"
LAYERS = [
    "utils",
    "neighbors",
    "evaluation",
    "data",
    "learners",
    "resampling",
    "config",
    "run",
    "report",
    "reproduction",
    "model",
    "api",
    "cli",
]


def imports():
    """For each module, those of ours that it imports anywhere, even for type checking."""
    files = {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.glob("*/**/*.py")
    }
    found = {name: set() for name in files}
    for name, path in files.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{name} has a relative import"
                for alias in node.names:
                    dotted = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                    inner = dotted.removeprefix("mlknn_rw.")
                    if inner != dotted and inner != "__version__":
                        found[name].add(inner if inner in files else inner.rpartition(".")[0])
    return found


def test_a_layer_imports_only_from_those_below_it():
    def height(module):
        return LAYERS.index(module.partition(".")[0])

    assert [(a, b) for a, imported in imports().items() for b in imported if height(b) > height(a)] == []


def test_no_modules_import_each_other():
    assert len(list(TopologicalSorter(imports()).static_order())) > 100
