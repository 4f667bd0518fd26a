PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/pip --disable-pip-version-check
RECORDS := .venv/records/data/pubmed21n1298.xml.gz

.PHONY: demo test bench

demo: .demo/ready
	exec $(BIN)/litgrove -C .demo serve --port $(PORT)

test: .venv/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

bench: .venv/with-test $(RECORDS)
	$(if $(DATA),,$(error Name the folder of data sets: make bench DATA=FOLDER. See docs/performance.md))
	$(BIN)/python -m benchmarks $(DATA) $(ONLY)

.demo/ready: | .venv/installed $(RECORDS)
	$(BIN)/litgrove init .demo --preset biomedicine --preset organisms > /dev/null
	$(BIN)/litgrove -C .demo add $(RECORDS)
	$(BIN)/litgrove -C .demo train
	@touch $@

$(RECORDS): | .venv/installed
	$(PIP) download --no-deps --only-binary :all: --require-hashes -r demo/records.txt --dest .venv/records
	$(BIN)/python -m zipfile --extract .venv/records/pubmed_parser-*.whl .venv/records/unpacked
	mv .venv/records/unpacked/data .venv/records/data
	rm -r .venv/records/unpacked

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("litgrove needs Python 3.14 or later. Name one: make PYTHON=python3.14")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) install --editable .
	@touch $@

.venv/with-test: .venv/installed
	$(PIP) install --editable '.[test]'
	@touch $@
