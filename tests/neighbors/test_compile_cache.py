import importlib
import sys

import numba
import pytest

from mlknn_rw.utils import _compile

HEADER = "from mlknn_rw.utils._compile import kernel\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Writes a kernel that calls one in another file, and imports it as a new process would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def load(step=1, factor=1):
        sources = {
            "constants": f"FACTOR = {factor}",
            "inner": f"@kernel\ndef inner(x):\n    return x + {step}",
            "middle": "from tmp_inner import inner\n@kernel\ndef middle(x):\n    return inner(x)",
            "outer": "from tmp_constants import FACTOR\nfrom tmp_middle import middle\n"
            "@kernel\ndef outer(x):\n    return FACTOR * middle(x)",
        }
        monkeypatch.setattr(_compile, "_module_digests", {})
        for name, source in sources.items():
            (tmp_path / f"tmp_{name}.py").write_text(HEADER + source)
            monkeypatch.delitem(sys.modules, f"tmp_{name}", raising=False)
        importlib.invalidate_caches()
        return importlib.import_module("tmp_outer").outer

    return load


def result_and_hits(outer):
    return outer(10), outer.stats.cache_hits.total()


def test_an_edit_in_another_file_compiles_the_kernel_again(load):
    assert result_and_hits(load()) == (11, 0)
    assert result_and_hits(load()) == (11, 1)
    assert result_and_hits(load(step=2)) == (12, 0)
    assert result_and_hits(load(factor=3)) == (33, 0)


def flip_a_byte(data):
    at = len(data) // 4
    return data[:at] + bytes([data[at] ^ 255]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbi", lambda _: b""),
        ("nbi", lambda data: data[:60]),
        ("nbc", lambda _: b"junk"),
        ("nbc", flip_a_byte),
    ],
)
def test_a_damaged_file_is_replaced(load, tmp_path, suffix, damage):
    load()(10)
    for file in tmp_path.rglob(f"*.{suffix}"):
        file.write_bytes(damage(file.read_bytes()))
    assert result_and_hits(load()) == (11, 0)
    assert result_and_hits(load()) == (11, 1)


def test_a_cache_folder_that_cannot_be_made_serves_nothing_stale(load, tmp_path):
    (tmp_path / "cache").write_text("a file in its way")
    assert load()(10) == 11
    assert load(step=2)(10) == 12


def test_a_file_that_holds_another_signature_is_not_run(load, tmp_path):
    kernel = load()
    assert (kernel(10), kernel(0.5)) == (11, 1.5)
    first, second = sorted(tmp_path.rglob("tmp_outer*.nbc"))
    second.write_bytes(first.read_bytes())
    assert load()(0.5) == 1.5
