# Included by the Makefile. ONLY=text keeps the programs, files or targets whose path contains the text.
#
# make test       the tests; TEST_MULTIPLIER=100 runs the property tests that much longer
# make sanitize   the tests under AddressSanitizer and UBSan
# make races      the tests of threads under ThreadSanitizer
# make coverage   the share of the source's lines that the tests run
# make fuzz       each libFuzzer target for FUZZ_SECONDS; needs clang 22
# make lint       clang-tidy, clang-format, the layers, and the scripts; make format fixes layout
# make bench      the figures of docs/performance.md: DATA=directory [VATA=path] [Z3=path]
#                 [BASELINE=path], the program of an earlier release

PYTHON ?= python3
CLANG ?= clang-22
CLANG_TIDY ?= clang-tidy-22
CLANG_FORMAT ?= clang-format-22
FUZZ_SECONDS ?= 300

filter_only = $(foreach path,$(1),$(if $(findstring $(or $(ONLY),/),$(path)),$(path)))
list_programs = $(patsubst %.c,$(BUILD)/%,$(call sources,$(1)))
make_in = $(MAKE) --no-print-directory BUILD=$(BUILD)/$(1)

TEST_FLAGS = -Itests -DPROGRAM='"$(abspath $(PROGRAM))"' $(shell pkg-config --cflags cmocka)
TESTS := $(call list_programs,tests/unit tests/theorems tests/properties tests/cli)
# The slowest programs start first, so that none runs alone at the end.
SLOW_TESTS := $(addprefix $(BUILD)/tests/,cli/options unit/allocation properties/enumeration cli/manual \
	unit/scale unit/threads properties/search_against_reference cli/levels cli/cases cli/limits)
TESTS := $(SLOW_TESTS) $(filter-out $(SLOW_TESTS),$(TESTS))
# The macOS linker has no --wrap.
TESTS := $(filter-out $(if $(filter Darwin,$(shell uname)),%/allocation),$(TESTS))
$(BUILD)/tests/unit/allocation: TEST_LINK_FLAGS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
SANITIZERS := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/objects/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) -Wall $(TEST_FLAGS) -c $< -o $@

# An archive, so that a test program links only what it uses.
$(BUILD)/objects/tested.a: $(call objects,tests/support tests/reference tests/fuzz/targets.c) \
		$(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(BUILD)/objects/tested.a
	@mkdir -p $(@D)
	@$(LINK) $(TEST_LINK_FLAGS) $^ $(PROGRAM_LIBS) $(shell pkg-config --libs cmocka) -o $@

$(BUILD)/tests/cli/machine: $(BUILD)/objects/src/cli/machine.o

# A test program's output is shown in one piece, so that parallel runs do not mix.
%.run: % $(PROGRAM)
	@$< > $<.log 2>&1; status=$$?; cat $<.log; exit $$status

test: $(addsuffix .run,$(call filter_only,$(TESTS)))

sanitize: export LSAN_OPTIONS := suppressions=$(abspath tests/support/leaks.supp):print_suppressions=0
sanitize:
	+@$(call make_in,sanitize) CFLAGS='$(SANITIZERS)' test

races:
	+@$(call make_in,races) CFLAGS='-O1 -g1 -fsanitize=thread' ONLY=threads test

coverage:
	+@$(call make_in,coverage) CFLAGS='-O0 --coverage' test > /dev/null
	gcovr --object-directory $(BUILD)/coverage --exclude tests/ --html-details $(BUILD)/coverage/index.html \
		--txt --fail-under-line 90 $(BUILD)/coverage

# One target for each directory of tests/fuzz/inputs, which holds its seeds and past failures.
FUZZERS := $(patsubst tests/fuzz/inputs/%,$(BUILD)/fuzzers/%,$(wildcard tests/fuzz/inputs/*))

$(FUZZERS): $(BUILD)/fuzzers/%: tests/fuzz/entry.c $(BUILD)/objects/tested.a
	@mkdir -p $@.corpus
	@$(CC) $(LANGUAGE) $(CFLAGS) -fsanitize=fuzzer -Itests -DFUZZ_TARGET='"$*"' $^ $(PROGRAM_LIBS) -o $@

%.fuzz: %
	@$< -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=20 -artifact_prefix=$<- $<.corpus \
		tests/fuzz/inputs/$(<F) 2> $<.log; status=$$?; echo "$(<F): $$(tail -n 1 $<.log)"; exit $$status

.PHONY: run-fuzzers
run-fuzzers: $(addsuffix .fuzz,$(call filter_only,$(FUZZERS)))

fuzz:
	+@$(call make_in,fuzz) CC=$(CLANG) CFLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link' run-fuzzers

ALL_C := $(sort $(shell find include src automata viz tests docs -name '*.[ch]'))
ALL_PYTHON := $(sort $(shell find tests -name '*.py'))

# Checks that misfire on the array macros, counters in conditions, loops over an enum, va_list,
# headers that re-export others, and functions that only the linker calls.
TIDY_EXCLUSIONS := bugprone-multi-level-implicit-pointer-conversion bugprone-casting-through-void \
	bugprone-inc-dec-in-conditions bugprone-assignment-in-if-condition \
	clang-analyzer-optin.core.EnumCastOutOfRange clang-analyzer-security.VAList \
	misc-include-cleaner misc-use-internal-linkage

%.tidy: %
	@$(CLANG_TIDY) --quiet --checks='$(TIDY_EXCLUSIONS:%=-%,)' $< -- $(LANGUAGE) $(TEST_FLAGS) \
		-DFUZZ_TARGET='""' 2> /dev/null

lint: $(addsuffix .tidy,$(call filter_only,$(filter %.c,$(ALL_C))))
	@$(CLANG_FORMAT) --dry-run --Werror $(call filter_only,$(ALL_C)) < /dev/null
	@$(PYTHON) tests/lint/layers.py
	@flake8 --max-line-length 100 $(ALL_PYTHON)
	@mypy --strict --cache-dir $(BUILD)/mypy $(ALL_PYTHON)
	@shellcheck .ci/* docs/examples/*.sh

format:
	@$(CLANG_FORMAT) -i $(call filter_only,$(ALL_C))

bench: $(PROGRAM) $(call list_programs,tests/bench)
	@$(PYTHON) -B tests/bench/run.py --build $(BUILD) --data '$(DATA)' --vata '$(VATA)' --z3 '$(Z3)' \
		--baseline '$(BASELINE)' --only '$(ONLY)'
