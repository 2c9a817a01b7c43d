PYTHON ?= python3
BIN := .venv/bin

.PHONY: study test reproduce lab pins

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

# Needs uv. Resolves the pins again, and checks that every platform has a wheel of each.
PLATFORMS := x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc \
	x86_64-manylinux_2_28 aarch64-manylinux_2_28
pins:
	uv pip compile -q pyproject.toml --extra lab --extra test --universal --python-version 3.11 \
		--no-annotate -o requirements.txt
	for python in 3.11 3.12 3.13; do for platform in $(PLATFORMS); do \
		MACOSX_DEPLOYMENT_TARGET=13.0 uv pip compile -q requirements.txt --only-binary :all: \
			--python-version $$python --python-platform $$platform >/dev/null || exit; \
	done; done
