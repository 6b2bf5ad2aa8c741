PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: report lab test quick lint bench reference corpus clean

## Render the shipped cases, or your own data: make report SOURCE=must-gather.tar.gz
report: $(VENV)/.kit
	$(BIN)/podlife report $(if $(SOURCE),"$(SOURCE)")

lab: $(VENV)/.kit
	$(BIN)/jupyter lab notebooks/0-start-here.ipynb

test: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses 3 --dist loadscope $(ARGS)

## The checks and what they stand on, in under two minutes.
quick: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses 2 tests/common tests/core/frames tests/core/checks tests/core/judge \
		--ignore tests/core/checks/test_corpus.py --ignore tests/core/judge/test_evidence.py $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.dev
	$(BIN)/python -m compileall -q podlife_kit
	$(BIN)/python -m benchmarks $(ARGS)

reference: $(VENV)/.dev
	$(BIN)/python -m docs.reference

## Rewrite each corpus case's pinned result; then read the diff.
corpus: $(VENV)/.dev
	$(BIN)/python -m tests.helpers.pinned

clean:
	rm -rf $(VENV) build dist benchmarks/generated

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.kit: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q podlife_kit
	touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q podlife_kit
	touch $@ $(VENV)/.kit
