/* A growable text buffer. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/memory.h"

#include <stdarg.h>
#include <string.h>

/* Ready once `pool` is set and the rest is zero. */
typedef struct buffer {
    memory_pool *pool;
    char *bytes;
    size_t length;
    size_t capacity;
} buffer;

/* Reserves capacity for `extra` more bytes and a NUL. */
void buffer_grow(buffer *out, size_t extra);

static inline void put_bytes(buffer *out, const char *bytes, size_t length) {
    if (!out->bytes || out->length + length >= out->capacity) {
        buffer_grow(out, length);
    }
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
}

static inline void put_char(buffer *out, char byte) {
    put_bytes(out, &byte, 1);
}

static inline void put_string(buffer *out, const char *string) {
    put_bytes(out, string, strlen(string));
}

void put_number(buffer *out, uint64_t number);
[[gnu::format(printf, 2, 3)]] void put_format(buffer *out, const char *format, ...);
[[gnu::format(printf, 2, 0)]] void put_vformat(buffer *out, const char *format, va_list arguments);

/* The contents with a NUL after them, valid until the buffer changes. */
const char *buffer_get_string(buffer *out);

/* A buffer that buffer_finish turns into an rc_text object without a copy. */
buffer *buffer_new(rc_context *context);
rc_text *buffer_finish(buffer *out);

#endif
