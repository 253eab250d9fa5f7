/* A regular file is written to a temporary file in the same directory, which replaces it by
 * rename(2) on commit. */
#include "cli/destination.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct destination {
    FILE *stream;
    const char *name; /* for messages */
    char *resolved;   /* the file behind any symbolic link */
    char *temporary;  /* renamed over it on commit; NULL when writing directly */
    destination *next;
    memory_arena arena; /* holds this structure too */
};

/* The list of all destinations, for a signal that ends the process. */
static destination *open_destinations;

/* One thread writes, so an increment need not be atomic as a whole. */
static atomic_uint write_sequence;

unsigned get_write_sequence(void) {
    return atomic_load_explicit(&write_sequence, memory_order_relaxed);
}

void advance_write_sequence(void) {
    atomic_store_explicit(&write_sequence, get_write_sequence() + 1, memory_order_relaxed);
}

static int flush_stream(FILE *stream) {
    advance_write_sequence();
    const int error = fflush(stream) ? errno : 0;
    advance_write_sequence();
    return error;
}

/* stdio drops its buffer when a flush fails, so the next flush succeeds. */
int flush_standard_output(void) {
    static int first_error;
    const int error = flush_stream(stdout);
    first_error = first_error ? first_error : error;
    return first_error;
}

void remove_temporary_files(void) {
    for (const destination *output = open_destinations; output; output = output->next) {
        if (output->temporary) {
            unlink(output->temporary);
        }
    }
}

[[noreturn]] static void exit_with_write_error(const char *path) {
    exit_with_error("cannot write %s: %s", path, strerror(errno));
}

[[noreturn]] static void fail_to_write(const destination *output) {
    exit_with_write_error(output->name);
}

void destination_close(destination *output) {
    if (!output) {
        return;
    }
    destination **link = &open_destinations;
    while (*link != output) {
        link = &(*link)->next;
    }
    *link = output->next;
    if (output->stream && output->stream != stdout) {
        flush_stream(output->stream);
        fclose(output->stream);
    }
    if (output->temporary) {
        unlink(output->temporary);
    }
    memory_arena arena = output->arena;
    arena_clear(&arena);
}

void close_all_destinations(void) {
    while (open_destinations) {
        destination_close(open_destinations);
    }
}

static mode_t get_default_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

char *resolve_links(memory_arena *arena, const char *path) {
    constexpr int MAX_LINK_DEPTH = 40;
    char *resolved = arena_format(arena, "%s", path);
    char target[PATH_MAX];
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        const ssize_t length = readlink(resolved, target, sizeof target);
        if (length <= 0) {
            break;
        }
        text_buffer next = {.arena = arena};
        if (*target != '/') {
            append_format(&next, "%s/", dirname(resolved));
        }
        append_format(&next, "%.*s", (int)length, target);
        resolved = next.bytes;
    }
    return resolved;
}

static void open_temporary(destination *output, mode_t mode) {
    output->resolved = resolve_links(&output->arena, output->name);
    char *const name = arena_format(&output->arena, "%s.XXXXXX", output->resolved);
    const int descriptor = mkstemp(name);
    if (descriptor < 0) {
        fail_to_write(output);
    }
    output->temporary = name;
    fchmod(descriptor, mode); /* a failure is ignored: some file systems have no modes */
    output->stream = fdopen(descriptor, "w");
}

static bool is_standard_output(const char *path) {
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool names_directory(const char *path) {
    struct stat status;
    return path && *path &&
           (path[strlen(path) - 1] == '/' || (stat(path, &status) == 0 && S_ISDIR(status.st_mode)));
}

bool names_regular_file(const char *path) {
    struct stat status;
    return !is_standard_output(path) && (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

void destination_check(const char *path) {
    if (names_directory(path)) {
        errno = EISDIR;
        exit_with_write_error(path);
    }
    if (is_standard_output(path)) {
        return;
    }
    if ((access(path, W_OK) != 0 && (errno != ENOENT || !*path)) ||
        (names_regular_file(path) && access(dirname(resolve_links(nullptr, path)), W_OK) != 0)) {
        exit_with_write_error(path);
    }
}

destination *destination_open(const char *path) {
    memory_arena arena = {};
    destination *const output = arena_allocate(&arena, 1, sizeof *output);
    output->arena = arena;
    output->next = open_destinations;
    open_destinations = output;
    if (is_standard_output(path)) {
        output->stream = stdout;
        output->name = "standard output";
        return output;
    }
    output->name = arena_format(&output->arena, "%s", path);
    struct stat status;
    if (stat(path, &status) != 0) {
        open_temporary(output, get_default_mode());
    } else if (!S_ISREG(status.st_mode)) {
        advance_write_sequence();
        output->stream = fopen(path, "w"); /* a device or a pipe must not be replaced */
        advance_write_sequence();
    } else if (access(path, W_OK) == 0) {
        open_temporary(output, status.st_mode & 0777);
    }
    if (!output->stream) {
        fail_to_write(output);
    }
    return output;
}

void destination_write(destination *output, const char *bytes, size_t length) {
    advance_write_sequence();
    const bool failed = length && fwrite(bytes, 1, length, output->stream) != length;
    advance_write_sequence();
    if (failed) {
        fail_to_write(output);
    }
}

void destination_flush(destination *output) {
    errno = output->stream == stdout ? flush_standard_output() : flush_stream(output->stream);
    if (errno) {
        fail_to_write(output);
    }
}

void destination_commit(destination *output) {
    destination_flush(output);
    if (output->stream == stdout) {
        return;
    }
    FILE *const stream = output->stream;
    output->stream = nullptr;
    if (fclose(stream) != 0 || (output->temporary && rename(output->temporary, output->resolved))) {
        fail_to_write(output);
    }
    output->temporary = nullptr;
}

void write_file(const char *path, const rc_text *text) {
    destination *const output = destination_open(path);
    destination_write(output, text->bytes, text->length);
    destination_commit(output);
    destination_close(output);
}
