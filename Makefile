PYTHON ?= python3
BIN = .venv/bin
# Python compiles the modules that are used, once, where pip would compile all of them.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-extras lint platforms reference

demo: .venv/installed
	$(BIN)/reactcli ingest sample_docs --library demo
	$(BIN)/reactcli ask "By what percentage did ferry fares rise in 2024?" --library demo --model local --verbose
	$(BIN)/reactcli ask "침수 조기경보 시스템은 언제 운영을 시작했나요?" --library demo --model local --verbose

test: .venv/installed
	$(BIN)/pytest -n 2 --dist worksteal

# PyTorch and TextWorld are large, so their tests are apart.
test-extras: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[games,tune]"
	$(BIN)/pytest tests/jobs/test_tune.py tests/agent/test_acting.py

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --num-workers 2
	$(BIN)/lint-imports

# Whether the extras fit the constraints, and every dependency has a wheel for these machines.
platforms: .venv/installed
	$(BIN)/uv pip compile --quiet pyproject.toml --python $(BIN)/python --constraint constraints.txt \
	  --extra games --extra tune > /dev/null
	for machine in x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc; do \
	  MACOSX_DEPLOYMENT_TARGET=13.0 $(BIN)/uv pip compile --quiet pyproject.toml --python $(BIN)/python \
	    --constraint constraints.txt --only-binary :all: --python-platform $$machine > /dev/null || exit 1; \
	done

reference: .venv/installed
	$(BIN)/python docs/reference.py > docs/commands.md

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	touch $@
