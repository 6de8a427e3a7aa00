# Each target first makes or updates .venv. To pass flags: make up ARGS="--port 9000".
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
BENCHMARKS ?= rules_speed moves many_games running pictures costs dashboard mail_reading reading bots waits memory large_account opponents
PYTEST := $(BIN)/pytest --numprocesses auto

# Many images set it, and then each process that a test starts compiles all of Seapost again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: up test test-slow test-postgres test-pairs lint lint-translations translations weights master-weights bench

up: .venv/installed
	@exec $(BIN)/seapost up $(ARGS)

test: .venv/installed-dev
	$(PYTEST) --dist worksteal -m "not slow" $(ARGS)

# Handed out one by one and in order, so that the journeys, which are longest, start first.
test-slow: .venv/installed-dev
	$(PYTEST) --maxschedchunk 1 -m slow $(ARGS)

test-postgres: .venv/installed-dev
	$(PYTEST) --dist worksteal -m "not slow" --postgres tests/service tests/frozen $(ARGS)

test-pairs: .venv/installed-dev
	TWIST_PAIRS=all $(PYTEST) tests/rules/twists/test_pairs.py $(ARGS)

lint: .venv/installed-dev lint-translations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Fails on a message that is missing, untranslated or fuzzy, or whose translation cannot work.
lint-translations: .venv/installed-dev
	$(BIN)/python -m translating check $(ARGS)

# Extracts the messages, updates the catalogues, and compiles each as the server will.
translations: .venv/installed-dev
	$(BIN)/python -m translating update $(ARGS)

# Learns the reader's weights again, from the labelled replies.
weights: .venv/installed-dev
	$(BIN)/python -m training.reader $(ARGS)

# Learns the evaluation of the `master` bot again, from games between bots.
master-weights: .venv/installed-dev
	$(BIN)/python -m training.master $(ARGS)

bench: .venv/installed-bench
	@failed=0; for name in $(BENCHMARKS); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name || failed=1; \
	done; exit $$failed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Seapost needs Python 3.11 or later. Name one, as in: make up PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Seapost into .venv ..."
	@$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Seapost with its $* extra into .venv ..."
	@$(INSTALL) ".[$*]"
	@touch .venv/installed $@
