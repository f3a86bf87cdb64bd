PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(wildcard solvers/cpp/*.cpp solvers/cpp/*/*)
SOURCES := pyproject.toml CMakeLists.txt $(NATIVE)
CPP := $(NATIVE) $(wildcard tests/fuzz/*.?pp tests/crosscheck/programs/*/*.cpp)
FUZZ_SECONDS ?= 600
FUZZ_FLAGS ?= -max_total_time=$(FUZZ_SECONDS)

.PHONY: demo test lint bench lab notebooks docs fuzz handout check-install check-windows clean

demo: .venv/built
	$(BIN)/python -m tools.demo

test: .venv/dev
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/clang-format --dry-run --Werror $(CPP)

# make bench BASELINES=folder ONLY="judge hands". An installed package has its bytecode too.
bench: .venv/dev
	$(BIN)/python -m compileall -q src models solvers
	$(BIN)/python -m benchmarks $(if $(BASELINES),--baselines "$(BASELINES)") $(if $(ONLY),--only $(ONLY))

lab: .venv/dev
	$(BIN)/jupyter lab --notebook-dir notebooks $(firstword $(sort $(wildcard notebooks/*.ipynb)))

notebooks: .venv/dev
	$(BIN)/python -m tools.refresh

# Needs KaTeX: Debian's libjs-katex, or KATEX=folder.
docs: .venv/dev
	NO_MKDOCS_2_WARNING=1 PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m tools.manual

# Needs clang with libFuzzer.
fuzz: build/fuzz/fuzzer
	mkdir -p build/fuzz/corpus
	$< -seed=1 -max_len=2000 -timeout=20 -artifact_prefix=build/fuzz/ $(FUZZ_FLAGS) build/fuzz/corpus tests/fuzz/seeds

check-install: .venv/dev
	$(BIN)/python -m tools.check_install

handout: | $(BIN)/python
	$(BIN)/python -m tools.handout

# Needs micromamba, wine and g++-mingw-w64-x86-64-posix.
check-windows: | $(BIN)/python
	$(BIN)/python -m tools.check_windows $(TESTS)

clean:
	rm -rf .venv build dist

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/built: $(SOURCES) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: $(SOURCES) | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch .venv/built $@

build/fuzz/fuzzer: tests/fuzz/fuzz.cpp $(wildcard tests/fuzz/*.hpp) $(NATIVE)
	mkdir -p build/fuzz
	clang++ -std=c++17 -O2 -Isolvers/cpp solvers/cpp/hand/make_tables.cpp -o build/fuzz/make_tables
	build/fuzz/make_tables build/fuzz/tables.cpp
	clang++ -std=c++17 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		-D_GLIBCXX_ASSERTIONS -Isolvers/cpp $< build/fuzz/tables.cpp -o $@
