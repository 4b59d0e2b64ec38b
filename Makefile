PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock --editable
OPTIONAL := dask approximate lightgbm catboost libmultilabel parquet
# Extra settings for mlknn-rw, for example: make reproduce ARGS="n_jobs=8 run_slow=true"
ARGS ?=

.PHONY: setup demo reproduce benchmark ablation test test-quick test-lowest lint docs bench bench-scale

# Each target installs only what it needs. A stamp in .venv records each extra.
.venv/.core: pyproject.toml requirements.lock
	$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/.extra-%: .venv/.core
	$(INSTALL) '.[$*]'
	touch $@

.venv/.optional-%: .venv/.core
	$(INSTALL) '.[$*]' && touch $@ || echo "The extra '$*' cannot be installed here, so its tests are skipped."

setup: .venv/.extra-dev
	touch $(addprefix .venv/.,extra-test extra-lint extra-docs $(addprefix optional-,$(OPTIONAL)))

demo: .venv/.core
	$(BIN)/mlknn-rw experiment=demo $(ARGS)

reproduce: .venv/.core
	$(BIN)/mlknn-rw experiment=mlrwknn store=results/store $(ARGS)
	$(BIN)/mlknn-rw experiment=csmlaknn store=results/store $(ARGS)

benchmark: .venv/.core
	$(BIN)/mlknn-rw experiment=benchmark output=results/benchmark $(ARGS)
	$(BIN)/mlknn-rw experiment=confirmation output=results/confirmation $(ARGS)

ablation: .venv/.core
	$(BIN)/mlknn-rw experiment=ablation store=results/store $(ARGS)

test: .venv/.extra-test $(addprefix .venv/.optional-,$(OPTIONAL))
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

test-quick: .venv/.extra-test
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not slow"

# The lowest versions that pyproject.toml allows, in an environment of their own.
test-lowest: .venv/.extra-test
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --resolution lowest-direct --editable '.[dask,approximate,lightgbm,catboost,libmultilabel,parquet]' 'pytest>=8'
	OMP_NUM_THREADS=1 build/lowest/bin/pytest -q tests/test_smoke.py

lint: .venv/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/.extra-docs
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning docs build/docs

bench: .venv/.core
	$(BIN)/python scripts/bench.py
	$(BIN)/python scripts/bench_growth.py

bench-scale: .venv/.extra-approximate
	$(BIN)/python scripts/bench_scale.py
