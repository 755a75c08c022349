PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint neo4j bench

# Install into .venv and ingest the example reports.
demo: .venv/.installed
	$(BIN)/kb ingest examples/reports

test: .venv/.installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy scripts

# Run Neo4j without Docker, until Ctrl-C. ARGS=--help lists the options.
neo4j:
	$(PYTHON) scripts/neo4j_server.py $(ARGS)

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.installed

# The last line serves Debian and Ubuntu, whose Python cannot put pip into a new environment.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kb needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv --without-pip .venv
	$(BIN)/python -m ensurepip --default-pip >/dev/null 2>&1 || $(PYTHON) -m pip --python $(BIN)/python install --quiet pip
