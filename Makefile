# LiteRT and TensorFlow have no builds for a Python newer than this one.
PYTHON ?= $(shell python$$(cat .python-version) -c 'import sys; print(sys.executable)' 2>/dev/null || echo python3)
BIN := .venv/bin
HARF_DATA ?= ../shared/data
export HARF_DATA
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: help setup run test lint lock

help: ## list these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 20

setup: .venv/everything ## create .venv with everything

run: .venv/device ## start the kiosk (ARGS passes options to `harf run`)
	$(BIN)/harf run --open $(ARGS)

test: .venv/everything ## run the tests (ARGS passes options to pytest)
	$(BIN)/pytest $(ARGS)

lint: .venv/everything ## run ruff, the import check and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy

# uv ignores a package's highest Python, which pip obeys: backports.strenum 1.3 stops at 3.10, opfunu 1.0.2 at 3.11.
# It also reads one wheel's requirements for all, and TensorFlow's h5py differs from Python to Python.
lock: ## pin the latest release of every dependency in constraints.txt (needs uv)
	printf 'backports.strenum<1.3\nopfunu<1.0.2' | uv pip compile --quiet pyproject.toml --constraint - --all-extras \
		--upgrade --universal --python-version 3.11 --no-emit-package h5py --no-header --no-annotate \
		--output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/device: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/everything: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[train,deploy,test]'
	@touch $@ .venv/device

include $(wildcard */*.mk)
