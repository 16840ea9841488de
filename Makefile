PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, since many tests wait for a server.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count(), 7) + 1)')
PYTEST = $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder

# The tests start Python hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-sqlite test-postgresql test-all test-slow test-packaging lint lint-js faults bench growth cluster importing reconciling recovery dieharder pictures release pins

# Options for the server go in ARGS: make run ARGS="--port 9000"
run: .venv/.run
	$(BIN)/python manage.py serve $(ARGS)

# An operator with a wallet of its own, and a scratch casino: make demo ARGS="--port 9100"
demo: .venv/.run
	$(BIN)/python -m demo $(ARGS)

# A failure on one database does not keep the other from being tested.
test:
	@$(MAKE) --no-print-directory --jobs=1 --keep-going test-sqlite test-postgresql

test-sqlite test-postgresql: test-%: .venv/.dev
	TEST_DATABASE=$* $(PYTEST) $(ARGS)

# Before a release: every test, on both databases.
test-all: lint test-packaging
	@$(MAKE) --no-print-directory test ARGS="--no-skips --whole-matrix -m 'not packaging' $(ARGS)"

test-slow: .venv/.dev
	@$(MAKE) --no-print-directory test ARGS="--whole-matrix -m slow $(ARGS)"

test-packaging: .venv/.dev
	$(BIN)/pytest -m packaging $(ARGS)

lint: .venv/.dev lint-js
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

lint-js: node_modules/.package-lock.json
	npm run --silent lint

# The long runs. Each starts its own servers on loopback; docs/performance.md has their figures.
faults: .venv/.dev
	$(BIN)/python -m tests.faults.harness $(ARGS)

bench: .venv/.dev
	@$(BIN)/python -m benchmarks.play $(ARGS)

growth cluster importing reconciling recovery: .venv/.dev
	$(BIN)/python -m benchmarks.$@ $(ARGS)

# Needs Debian's dieharder. It reads until it has enough; docs/test-lab.md has the result.
dieharder: .venv/.run
	$(BIN)/python manage.py export_random --bytes 1000000000000 | dieharder -g 200 $(or $(ARGS),-a)

# The manual's pictures and the catalogue's thumbnails.
pictures: .venv/.dev
	KEEP_PICTURES=1 $(BIN)/pytest -m slow tests/browser/client/test_pictures.py

# The fixtures of a release: make release ARGS="3 COMMIT"
release: .venv/.dev
	$(BIN)/python -m tests.releases.make $(ARGS)

# After a change to the dependencies in pyproject.toml. Needs uv.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--custom-compile-command "make pins" --output-file requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Serving needs none of the test tools, so it takes only the versions from requirements.txt.
.venv/.run: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	@touch $@

.venv/.dev: requirements.txt tests/harness/witness-requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --requirement requirements.txt
	$(BIN)/pip install --quiet --no-compile --no-deps --ignore-requires-python \
		--requirement tests/harness/witness-requirements.txt
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
