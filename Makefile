# make            the program and the libraries, in build/
# make deps       install the system packages that are missing; nothing else installs any
# make demo       the main job on docs/examples
# make test       the tests; tests/tests.mk has the other checks and the benchmarks
# make install    into PREFIX (/usr/local), under DESTDIR if that is set; also uninstall
# make dist       a tarball of the source, in build/

BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
JOBS ?= $(shell nproc 2> /dev/null || getconf _NPROCESSORS_ONLN)

VERSION := $(shell sed -n 's/.*define RC_VERSION "\(.*\)"/\1/p' include/roughcat/context.h)
GOALS := all demo install test sanitize races coverage fuzz lint format bench

ifndef INNER

# These goals are built by a second make. It starts after deps has ended, so only it asks for the
# libraries, and it can use all cores whatever the order of the goals.
.PHONY: $(GOALS) deps deps-lint uninstall dist clean
.NOTPARALLEL:
.DEFAULT_GOAL := all

$(GOALS):
	@$(MAKE) --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS)) INNER=1 $@

deps:
	@sh .ci/deps build

deps-lint:
	@sh .ci/deps lint

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -rf include/roughcat && rm -f bin/roughcat \
		share/man/man1/roughcat.1 share/bash-completion/completions/roughcat \
		share/zsh/site-functions/_roughcat
	cd '$(DESTDIR)$(LIBDIR)' && rm -f libroughcat.* pkgconfig/roughcat.pc

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=roughcat-$(VERSION)/ -o $(BUILD)/roughcat-$(VERSION).tar.gz HEAD

clean:
	rm -rf $(BUILD)

else

LIBRARY_PACKAGES := gmp libutf8proc libgvc libcgraph
ifneq ($(shell pkg-config --exists $(LIBRARY_PACKAGES) jansson && echo found),found)
$(error Some libraries are missing. Run `make deps` first)
endif

IS_CLANG := $(findstring clang,$(shell $(CC) --version))
ifeq ($(IS_CLANG)$(shell test "$$($(CC) -dumpversion | cut -d . -f 1)" -ge 16 && echo supported),)
$(error The sources are C23 and need GCC 16 or later; set CC to such a compiler)
endif

ifeq ($(shell uname),Darwin)
SHARED := libroughcat.dylib
SHARED_NAME := libroughcat.0.dylib
SHARED_FLAGS := -Wl,-install_name,$(LIBDIR)/$(SHARED_NAME)
SYSTEM_LIBS := -lm -pthread -liconv
LOCALIZE := true # ld -r has done it
else
SHARED := libroughcat.so
SHARED_NAME := libroughcat.so.0
SHARED_FLAGS := -Wl,-soname,$(SHARED_NAME)
SYSTEM_LIBS := -lm -pthread
LOCALIZE := objcopy --localize-hidden
endif

# Their headers are system headers, so that our warnings do not apply to them.
DEPENDENCY_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARY_PACKAGES) jansson))
LIBRARY_LIBS := $(shell pkg-config --libs $(LIBRARY_PACKAGES)) $(SYSTEM_LIBS)
PROGRAM_LIBS := $(LIBRARY_LIBS) $(shell pkg-config --libs jansson)

# -Wclobbered is off because TRY and ENTER (src/base/call.h) read nothing that a jump clobbers.
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings \
	$(if $(IS_CLANG),,-Wno-clobbered) $(if $(STRICT),-Werror)
LANGUAGE := -std=c23 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Iinclude -Isrc -iquote . $(DEPENDENCY_FLAGS)
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -pthread -fPIC -fvisibility=hidden -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources,$(1)))

LIBRARY_OBJECTS := $(filter-out $(call objects,src/cli),$(call objects,src automata viz))
PROGRAM := $(BUILD)/roughcat

.PHONY: $(GOALS)
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAM) $(BUILD)/libroughcat.a $(BUILD)/$(SHARED)

include tests/tests.mk

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(WARNINGS) -c $< -o $@

$(PROGRAM): $(call objects,src/cli) $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/$(SHARED): $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -shared $(SHARED_FLAGS) $^ $(LIBRARY_LIBS) -o $(BUILD)/$(SHARED_NAME)
	@ln -sf $(SHARED_NAME) $@

# One object in which only the API is global, so that inner names cannot clash with a user's.
$(BUILD)/libroughcat.a: $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LD) -r $^ -o $(BUILD)/objects/roughcat.o
	@$(LOCALIZE) $(BUILD)/objects/roughcat.o
	@$(AR) rcs $@ $(BUILD)/objects/roughcat.o

demo: $(PROGRAM)
	@sh docs/examples/demo.sh $(abspath $(BUILD)) $(BUILD)/demo

DEST = $(DESTDIR)$(PREFIX)
DEST_LIB = $(DESTDIR)$(LIBDIR)

install: all
	install -d '$(DEST)/bin' '$(DEST)/include/roughcat' '$(DEST_LIB)/pkgconfig' '$(DEST)/share/man/man1' \
		'$(DEST)/share/bash-completion/completions' '$(DEST)/share/zsh/site-functions'
	install -m 755 $(PROGRAM) '$(DEST)/bin'
	install -m 644 include/roughcat/*.h '$(DEST)/include/roughcat'
	install -m 644 $(BUILD)/libroughcat.a $(BUILD)/$(SHARED_NAME) '$(DEST_LIB)'
	ln -sf $(SHARED_NAME) '$(DEST_LIB)/$(SHARED)'
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(LIBRARY_LIBS)|' src/roughcat.pc.in > '$(DEST_LIB)/pkgconfig/roughcat.pc'
	$(PROGRAM) help man -o '$(DEST)/share/man/man1/roughcat.1'
	$(PROGRAM) help bash -o '$(DEST)/share/bash-completion/completions/roughcat'
	$(PROGRAM) help zsh -o '$(DEST)/share/zsh/site-functions/_roughcat'

-include $(shell find $(BUILD)/objects -name '*.d' 2> /dev/null)

endif
