PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-lowest

# The example has a mistake, so `check` exits 1; any other code is a failure of ours.
demo: .venv/installed
	$(BIN)/grader check docs/examples/project1.py; test $$? -eq 1

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto

# Each `>=` in pyproject.toml becomes `==`.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	grep -oE '"[A-Za-z][^" ]*>=[0-9.]+' pyproject.toml \
		| sed -E 's/"//; s/\[.*\]//; s/>=/==/' > .venv-lowest/constraints.txt
	.venv-lowest/bin/python -m pip install -q -c .venv-lowest/constraints.txt -e ".[dev]"
	.venv-lowest/bin/pytest -q -n auto

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	touch $@
