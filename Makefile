PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint reference

demo: .venv/installed
	$(BIN)/reactcli ingest sample_docs/harbour-report.pdf --library demo
	$(BIN)/reactcli ask "When did the first electric ferry enter service?" --library demo --verbose

test: .venv/installed
	$(BIN)/pytest -n 2

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: .venv/installed
	$(BIN)/python docs/reference.py > docs/commands.md

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
