/* Reads a file, a pipe or a string in chunks into a sliding window, converts it to UTF-8 with
 * iconv, and splits it into lines. */
#include "base/text/source.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/text/location.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int CHUNK_BYTES = 1 << 15;
constexpr int WAIT_MILLISECONDS = 50;
constexpr int MAX_BYTES_PER_BYTE = 4; /* UTF-8 bytes for one input byte of any encoding */

/* With O_NONBLOCK, a named pipe waits for its writer in the poll loop, which checks the budget. On
 * systems other than Linux, poll would report end of file instead. */
#ifdef __linux__
#define OPEN_NONBLOCKING O_NONBLOCK
#else
#define OPEN_NONBLOCKING 0
#endif

void source_fail(const source *in, const char *cursor, const char *format, ...) {
    rc_error error = {.status = RC_BAD_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    snprintf(error.file, sizeof error.file, "%s", in->name);
    if (cursor) {
        error.line = in->line_number ? in->line_number : 1;
        describe_location(&error, in->line, in->end, cursor);
    }
    in->context->error = error;
    reraise_error(in->context);
}

void source_warn(const source *in, const char *format, ...) {
    if (!in->options.notice) {
        return;
    }
    buffer line = {.pool = in->pool};
    put_format(&line, "%s: ", in->name);
    va_list arguments;
    va_start(arguments, format);
    put_vformat(&line, format, arguments);
    va_end(arguments);
    in->options.notice(in->options.user, buffer_get_string(&line));
    pool_release(line.pool, line.bytes);
}

[[noreturn]] static void fail_to_read(const source *in) {
    raise_error(in->context, RC_FILE_ERROR, "cannot read %s: %s", in->name, strerror(errno));
}

static void close_source(void *resource) {
    const source *const in = resource;
    if (in->descriptor > STDIN_FILENO) {
        close(in->descriptor);
    }
    if (in->converting) {
        iconv_close(in->converter);
    }
}

source *source_open(memory_pool *pool, const rc_input *input) {
    const char *const path = input->path ? input->path : "<text>";
    const bool is_stdin = !input->text && strcmp(path, "-") == 0;
    source *const in = ALLOCATE(pool, source, 1);
    in->context = pool_get_context(pool);
    in->pool = in->spellings.pool = in->unescaped.pool = pool;
    in->raw.pool = in->window.pool = pool;
    in->name = pool_copy_string(pool, is_stdin ? "<stdin>" : path);
    in->lowercase = input->lowercase;
    in->options = *input;
    in->options.core = pool_copy_string(pool, input->core ? input->core : RC_CORE_RELATIONS);
    in->line = in->end = "\n";
    pool_defer(pool, close_source, in);
    if (input->text) {
        in->unread_text.length = input->length ? input->length : strlen(input->text);
        in->unread_text.bytes = input->text;
    } else if (!is_stdin) {
        in->descriptor = open(path, O_RDONLY | O_CLOEXEC | OPEN_NONBLOCKING);
        if (in->descriptor < 0) {
            fail_to_read(in);
        }
    }
    if (input->encoding) {
        in->converter = iconv_open("UTF-8", input->encoding);
        in->converting = (intptr_t)in->converter != -1;
        if (!in->converting) {
            raise_error(in->context, RC_BAD_ARGUMENT,
                        "unknown encoding '%s'; `iconv -l` lists the names", input->encoding);
        }
    }
    return in;
}

bool source_is_pipe(const source *in) {
    struct stat file;
    return !in->options.text && fstat(in->descriptor, &file) == 0 && !S_ISREG(file.st_mode);
}

/* Appends the available input to `destination`, and returns its length, which is 0 only at the end.
 */
static size_t read_chunk(source *in, buffer *destination) {
    if (in->unread_text.bytes) {
        const size_t count =
            in->unread_text.length < CHUNK_BYTES ? in->unread_text.length : CHUNK_BYTES;
        put_bytes(destination, in->unread_text.bytes, count);
        in->unread_text = (rc_text){in->unread_text.bytes + count, in->unread_text.length - count};
        return count;
    }
    buffer_grow(destination, CHUNK_BYTES);
    /* An idle pipe or terminal must not block past the budget. */
    struct pollfd ready = {.fd = in->descriptor, .events = POLLIN};
    while (poll(&ready, 1, WAIT_MILLISECONDS) <= 0) {
        budget_check(in->context);
    }
    const ssize_t count =
        read(in->descriptor, destination->bytes + destination->length, CHUNK_BYTES);
    if (count < 0) {
        fail_to_read(in);
    }
    destination->length += (size_t)count;
    return (size_t)count;
}

/* Converts `raw` into `window`, except for an incomplete last character. False at an invalid byte.
 */
static bool convert_to_utf8(source *in) {
    buffer_grow(&in->window, in->raw.length * MAX_BYTES_PER_BYTE);
    char *from = in->raw.bytes;
    char *to = in->window.bytes + in->window.length;
    size_t capacity = in->window.capacity - in->window.length - 1;
    const size_t outcome = iconv(in->converter, &from, &in->raw.length, &to, &capacity);
    const bool valid = outcome != SIZE_MAX || errno != EILSEQ;
    in->window.length = (size_t)(to - in->window.bytes);
    memmove(in->raw.bytes, from, in->raw.length);
    return valid;
}

/* Turns CRLF and CR into LF from `start` on. */
static void normalize_line_ends(source *in, size_t start) {
    char *const bytes = in->window.bytes;
    if (!in->after_return && !memchr(bytes + start, '\r', in->window.length - start)) {
        return;
    }
    size_t write_index = start;
    for (size_t read_index = start; read_index < in->window.length; read_index++) {
        const char byte = bytes[read_index];
        if (byte != '\n' || !in->after_return) {
            bytes[write_index++] = (char)(byte == '\r' ? '\n' : byte);
        }
        in->after_return = byte == '\r';
    }
    in->window.length = write_index;
}

/* Raises an error located at the first byte that iconv could not convert. */
[[noreturn]] static void fail_to_convert(source *in) {
    in->line = in->window.bytes + in->next;
    in->end = in->window.bytes + in->window.length;
    in->line_number++;
    for (const char *cursor = in->line; cursor < in->end; cursor++) {
        if (*cursor == '\n') {
            in->line = cursor + 1;
            in->line_number++;
        }
    }
    source_fail(in, in->end, "these bytes are not in the encoding that was named");
}

static void refill_window(source *in) {
    const size_t consumed_count = in->anchored ? in->anchor : in->next;
    if (consumed_count) {
        in->window.length -= consumed_count;
        memmove(in->window.bytes, in->window.bytes + consumed_count, in->window.length);
        in->next -= consumed_count;
        in->anchor = 0;
    }
    const size_t start = in->window.length;
    in->ended = read_chunk(in, in->converting ? &in->raw : &in->window) == 0;
    const bool valid = !in->converting || (convert_to_utf8(in) && !(in->ended && in->raw.length));
    normalize_line_ends(in, start);
    if (!valid) {
        fail_to_convert(in);
    }
    if (in->ended && in->window.length > in->next) {
        put_char(&in->window, '\n');
    }
    budget_add_ticks(in->context, CHUNK_BYTES);
}

bool source_next_line(source *in) {
    size_t searched_length = 0;
    for (;;) {
        const size_t unread_length = in->window.length - in->next;
        if (unread_length > searched_length) {
            const char *const line = in->window.bytes + in->next;
            const char *const end =
                memchr(line + searched_length, '\n', unread_length - searched_length);
            if (end) {
                in->line = line;
                in->end = end;
                in->next += (size_t)(end - line) + 1;
                in->line_number++;
                return true;
            }
        }
        if (in->ended) {
            in->line = in->end = "\n";
            return false;
        }
        searched_length = unread_length;
        refill_window(in);
    }
}

void source_anchor(source *in) {
    in->anchored = true;
    in->anchor = in->line_number ? (size_t)(in->line - in->window.bytes) : 0;
    in->lines_before_anchor = in->line_number ? in->line_number - 1 : 0;
}

const char *source_seek(source *in, size_t offset) {
    const char *const target = in->window.bytes + in->anchor + offset;
    in->next = in->anchor;
    in->line_number = in->lines_before_anchor;
    do {
        source_next_line(in);
    } while (in->end < target);
    return target;
}

void source_rewind(source *in) {
    source_release(in);
    in->next = 0;
    in->line_number = 0;
}
