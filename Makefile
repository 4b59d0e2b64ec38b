PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# Extra settings for mlknn-rw, for example: make reproduce ARGS="n_jobs=8 run_slow=true"
ARGS ?=

.PHONY: setup demo reproduce leaderboard test lint bench bench-scale

setup: $(READY)

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 14) else "Python 3.11 to 3.13 is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/mlknn-rw experiment=demo $(ARGS)

reproduce: $(READY)
	$(BIN)/mlknn-rw experiment=mlrwknn store=results/store $(ARGS)
	$(BIN)/mlknn-rw experiment=csmlaknn store=results/store $(ARGS)

leaderboard: $(READY)
	$(BIN)/mlknn-rw experiment=leaderboard store=results/store $(ARGS)
	$(BIN)/mlknn-rw experiment=unseen store=results/store $(ARGS)

test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python scripts/bench.py

bench-scale: $(READY)
	for part in large growth approximate; do $(BIN)/python scripts/bench_scale.py $$part || exit; done
