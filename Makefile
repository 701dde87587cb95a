PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint messages

# Grades the sample class into out/.
demo: .venv/installed
	$(BIN)/grader grade submissions

test: .venv/installed-dev
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings the translation catalogues up to date with the code.
messages:
	$(BIN)/python -m grader.messages.update

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
