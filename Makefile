PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
COMPILE := $(BIN)/python -m compileall -q protocol generators agent harness

.PHONY: run test lint bench

run: .venv/.installed
	$(BIN)/footfall run --agent bundled --catalog demo --workers 2

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks.speed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	$(COMPILE)
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev,semantic]'
	$(COMPILE)
	command -v chromium || $(BIN)/playwright install chromium || echo 'No Chromium: the browser tests will be skipped.'
	touch $@ .venv/.installed
