# `make demo` and `make test` need only python3 (3.11 or newer): they install into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint validate benchmark

demo: .venv/plot.installed
	$(BIN)/cosim run examples/grab-dig/scenario.toml -o out/grab-dig.h5 --force
	$(BIN)/python examples/grab-dig/plot.py out/grab-dig.h5 out/grab-dig.png
	@echo "Side views of the cycle: out/grab-dig.png"

test: .venv/dev.installed
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

validate: .venv/dev.installed
	$(BIN)/python -m validation

benchmark: .venv/dev.installed
	@status=0; for name in coupling_step dem_throughput dem_scaling dig_speed; do \
	    $(BIN)/python benchmarks/$$name.py || status=1; done; exit $$status

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
