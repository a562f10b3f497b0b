PYTHON ?= $(firstword $(shell command -v python3.15) python3)
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--constraint constraints.txt --build-constraint constraints.txt

.PHONY: help check regen figures test bench lock
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' Makefile

# The report is printed afterwards, so that neither the locale nor a closed pipe can change the verdict.
check: $(VENV)/check.ok ## Confirm every table and claim against the records
	@report=$$(PYTHONIOENCODING=utf-8 $(BIN)/python -m pytest tests/test_records.py --plain-report -qq --tb=no -rN); \
	status=$$?; (printf '%s\n' "$$report") 2>/dev/null; exit $$status

regen: $(VENV)/check.ok ## Accept an edit: rewrite the records that differ
	@$(BIN)/python -m lecture215 regen

figures: $(VENV)/plot.ok ## Draw the figures into figures/
	@$(BIN)/python -m lecture215 figures --out figures

test: $(VENV)/test.ok ## Run the linter, the type checker and all tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m pytest

bench: $(VENV)/test.ok ## Time everything; LECTURE=path/to/script.py adds the lecture's own script
	$(BIN)/python -m benchmarks.commands $(if $(LECTURE),--lecture "$(LECTURE)")
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m benchmarks.methods

lock: ## Lock the newest version of every library (needs uv)
	uv pip compile pyproject.toml --all-extras --group test --universal --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

# Each target sets up only what it needs, and again when the locked versions change.
$(VENV)/check.ok: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 is needed: make PYTHON=/path/to/python3.15")'
	@echo "Setting up $(VENV) from the locked versions ..." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --editable . --group check
	@touch $@

$(VENV)/plot.ok: $(VENV)/check.ok
	@$(INSTALL) --editable '.[plot]'
	@touch $@

$(VENV)/test.ok: $(VENV)/plot.ok
	@$(INSTALL) --group test
	@touch $@
