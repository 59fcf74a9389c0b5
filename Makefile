PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

# The example has a mistake, so `check` exits 1; any other code is a failure of ours.
demo: .venv/installed
	$(BIN)/grader check docs/examples/project1.py; test $$? -eq 1

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	touch $@
