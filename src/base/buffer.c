/* Growable text buffers, and their conversion to rc_text objects. */
#include "base/buffer.h"

#include <stdio.h>

typedef struct text_object {
    rc_text text;
    buffer out;
} text_object;

void buffer_grow(buffer *out, size_t extra) {
    if (!out->bytes || out->length + extra >= out->capacity) {
        const size_t capacity = 2 * out->length + extra + 128;
        out->bytes = pool_resize(out->pool, out->bytes, capacity, 1);
        out->capacity = capacity;
    }
}

void put_number(buffer *out, uint64_t number) {
    char digits[20];
    size_t offset = sizeof digits;
    do {
        digits[--offset] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    put_bytes(out, digits + offset, sizeof digits - offset);
}

void put_vformat(buffer *out, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const size_t length = (size_t)vsnprintf(nullptr, 0, format, copy);
    va_end(copy);
    buffer_grow(out, length);
    vsnprintf(out->bytes + out->length, length + 1, format, arguments);
    out->length += length;
}

void put_format(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_vformat(out, format, arguments);
    va_end(arguments);
}

const char *buffer_get_string(buffer *out) {
    buffer_grow(out, 0);
    out->bytes[out->length] = '\0';
    return out->bytes;
}

buffer *buffer_new(rc_context *context) {
    text_object *const object = NEW_OBJECT(context, text_object);
    object->out.pool = get_pool(object);
    return &object->out;
}

rc_text *buffer_finish(buffer *out) {
    text_object *const object = (text_object *)(void *)((char *)out - offsetof(text_object, out));
    object->text = (rc_text){buffer_get_string(out), out->length};
    return &object->text;
}
