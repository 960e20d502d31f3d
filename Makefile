# Every target sets up what it needs. Only Python 3.11 or later and a C compiler must be there.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CYTHON := $(shell find core_ext -name '*.pyx' -o -name '*.pxd')
CORE := $(CYTHON) $(shell find core_ext -name '*.h')
TEST := $(VENV)/.extra-test $(VENV)/.extra-serve
TEST_ALL := $(TEST) $(VENV)/.extra-test-all
# Containers often set this. Each process that a test starts would then compile its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-all browser lint wheel-check bench sanitize fuzz build clean

demo: build
	$(BIN)/trove-ai play --seats knight,goblins,dragon,cave --bot guided:iterations=100 --seed 7
	$(BIN)/trove-ai match guided:iterations=100 greedy --seats knight,goblins --deals 20 --seed 1

# Leaves out the tests that are slow or need a heavy extra: see the marker `heavy`.
test: build $(TEST)
	$(BIN)/python -m pytest --numprocesses auto --light $(ARGS)

test-all: build browser
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)

# Installs no browser and no proxy. If one is missing, it says how to get it.
browser: $(TEST_ALL)
	@$(BIN)/python -P tests/web/programs.py

lint: build $(VENV)/.extra-lint $(TEST_ALL)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest trove_core --mypy-config-file pyproject.toml
	$(BIN)/lint-imports --no-logo

# Source archive, wheel, new environment, games. Only the packaging is in question, hence -O0.
wheel-check: $(VENV)/.tools
	set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	$(BIN)/python -c 'import sys, setuptools.build_meta as it; it.build_sdist(sys.argv[1])' \
	    "$$work" > /dev/null; \
	CFLAGS=-O0 $(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-cache-dir \
	    --no-deps --no-build-isolation --wheel-dir "$$work" "$$work"/*.tar.gz; \
	$(BIN)/python -m venv --without-pip "$$work/env"; \
	$(BIN)/python -m pip --python "$$work/env" install --quiet --disable-pip-version-check \
	    --no-compile "$$work"/*.whl; \
	"$$work/env/bin/python" -I tests/installed.py

bench: build $(VENV)/.extra-bench
	$(BIN)/python benchmarks/speed.py

# These two need gcc on Linux. Their core is built apart, and hides the ordinary one from Python.
# Python is not built with ASan, so it is loaded first; it needs C++'s library for torch's throws.
SANITIZED := build/sanitized
SANITIZED_PYTHON = PYTHONPATH="$(CURDIR):$(CURDIR)/bots:$(CURDIR)/$(SANITIZED)/lib:$(CURDIR)/tests" \
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so.6)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
	$(BIN)/python
SECONDS_EACH ?= 60

# A report goes straight to stderr, where pytest's usual capture would lose it.
sanitize: $(SANITIZED)/.built browser
	$(SANITIZED_PYTHON) -m pytest --capture=sys $(ARGS)

fuzz: $(SANITIZED)/.built
	$(SANITIZED_PYTHON) -m fuzzing.run --seconds $(SECONDS_EACH) $(ARGS)

$(SANITIZED)/.built: $(VENV)/.installed $(CORE)
	CC=gcc TROVE_SANITIZE=1 $(BIN)/python setup.py --quiet build \
	    --build-base $(SANITIZED) --build-lib $(SANITIZED)/lib
	@touch $@

build: $(VENV)/.built

clean:
	rm -rf build $(VENV) *.egg-info
	find core_ext -name '*.so' -delete

$(VENV)/.tools:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) 'setuptools>=77' 'Cython>=3.1'
	@touch $@

$(VENV)/.installed: $(VENV)/.tools pyproject.toml setup.py
	@echo "Installing the dependencies and compiling the core..."
	$(PIP) --no-build-isolation --editable .
	@touch $@ $(VENV)/.built

$(VENV)/.built: $(VENV)/.installed $(CORE)
	@test -z "$$(find $(CORE) -newer $@ 2>&1)" || $(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# Reads the list from pyproject.toml, because installing ".[extra]" would compile the core again.
# Most of PyTorch is never imported, so bytecode is left to be made on demand.
define INSTALL_EXTRA
$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$(1)"], sep="\n")' > $@.txt
$(PIP) --no-compile --requirement $@.txt
@touch $@
endef

$(VENV)/.extra-%: $(VENV)/.tools pyproject.toml
	$(call INSTALL_EXTRA,$*)

# On Linux, pip's default PyTorch is a CUDA build. TORCH_INDEX names an index of CPU builds instead.
$(VENV)/.extra-test-all: $(VENV)/.tools pyproject.toml
ifdef TORCH_INDEX
	$(PIP) --no-compile --index-url $(TORCH_INDEX) $$(grep -o 'torch==[0-9.]*' pyproject.toml)
else
	@echo "Installing PyTorch. On Linux, pip may take a CUDA build of several GB, which is not needed."
	@echo "To avoid that, set TORCH_INDEX to the index of CPU builds on PyTorch's install page."
endif
	$(call INSTALL_EXTRA,test-all)
