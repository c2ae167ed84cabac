# Every target sets up what it needs, given only Python 3.11+ and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint bench screenshots snapshots clean

play: $(VENV)/.play
	@$(BIN)/cardtui $(ARGS)

test: lint
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One benchmark alone: make bench ONLY=screen
bench: $(VENV)/.bench
	@$(COMPILE)
	@set -e; for file in tests/benchmarks/bench_$(ONLY)*.py; do \
		$(BIN)/python -m tests.benchmarks.$$(basename $$file .py); done

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.tools.screenshots

snapshots: $(VENV)/.dev
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest -q tests/ui/test_snapshots.py

clean:
	rm -rf $(VENV) .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"cardtui needs Python 3.11 or newer: name one, as in make play PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
# As an ordinary install does, so that the first launch is as quick as the rest.
COMPILE := $(BIN)/python -m compileall -q cardtui

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(INSTALL) . && $(COMPILE) && touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev]' && touch $@ $(VENV)/.play

$(VENV)/.bench: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev,bench]' && touch $@ $(VENV)/.dev $(VENV)/.play
