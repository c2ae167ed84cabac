# Every target sets up what it needs, given only Python 3.11+ and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NODE := $(VENV)/node
NODE_BIN := $(NODE)/node_modules/.bin
NODE_MODULES := $(abspath $(NODE))/node_modules
PAGE := cardtui/net/web
NPM := $(shell command -v npm)
# All of these run on Node 20.
NODE_TOOLS := @biomejs/biome@2.6.11 axe-core@4.14.1 eslint@9.39.5 eslint-plugin-compat@6.2.1 \
	eslint-plugin-es-x@9.7.0 stylelint@16.26.1 stylelint-browser-compat@1.0.0-beta.180 \
	stylelint-no-unsupported-browser-features@8.1.2

.PHONY: play test lint lint-python lint-page skip-lint-page bench screenshots snapshots clean

play: $(VENV)/.play
	@$(BIN)/cardtui $(ARGS)

# A test of a screen spends half of its time waiting, so three workers suit two cores.
test: lint
	@$(COMPILE)
	$(BIN)/pytest -q -rs -n 3

# The two halves run side by side, because on a new machine each has tools to download first.
lint:
	@$(MAKE) --no-print-directory -j 2 lint-python $(if $(NPM),lint-page,skip-lint-page)

lint-python: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

skip-lint-page:
	@echo "The guests' page is not linted: that needs Node."
	@test -z "$(CARDTUI_TEST_ALL)"

# ESLint and Stylelint are here only to know what the browsers in .browserslistrc lack.
# The tools are called by path, because Apple's make 3.81 ignores an exported PATH.
lint-page: $(NODE)/.installed
	$(NODE_BIN)/biome check --error-on-warnings --config-path .biome.json $(PAGE)
	NODE_PATH="$(NODE_MODULES)" $(NODE_BIN)/eslint --config .eslint.cjs $(PAGE)
	NODE_PATH="$(NODE_MODULES)" $(NODE_BIN)/stylelint --config-basedir $(NODE) '$(PAGE)/styles/*.css'

# One benchmark alone: make bench ONLY=screen
bench: $(VENV)/.bench
	@$(COMPILE)
	@set -e; for file in tests/benchmarks/bench_$(ONLY)*.py; do \
		$(BIN)/python -m tests.benchmarks.$$(basename $$file .py); done

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.tools.screenshots

snapshots: $(VENV)/.dev
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest -q tests/tui/test_snapshots.py

clean:
	rm -rf $(VENV) .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"cardtui needs Python 3.11 or newer: name one, as in make play PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(NODE)/.installed: Makefile | $(BIN)/pip
	npm install --silent --no-audit --no-fund --prefix $(NODE) $(NODE_TOOLS) && touch $@

INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
# As an ordinary install does, so that each launch is quick even where Python may not cache.
COMPILE := $(BIN)/python -m compileall -q cardtui

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(INSTALL) . && $(COMPILE) && touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev]' && touch $@ $(VENV)/.play

$(VENV)/.bench: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev,bench]' && touch $@ $(VENV)/.dev $(VENV)/.play
