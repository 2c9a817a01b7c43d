PYTHON ?= python3
BIN := .venv/bin

.PHONY: study test reproduce lab

study: .venv/ready
	$(BIN)/corefnb study

test: .venv/ready
	$(BIN)/pytest

reproduce: .venv/ready
	$(BIN)/corefnb reproduce

lab: .venv/ready
	$(BIN)/jupyter lab notebooks

.venv/ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@
