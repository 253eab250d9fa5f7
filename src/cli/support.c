/* The error exit, and arenas as linked lists of calloc blocks. */
#include "cli/support.h"

#include "cli/output.h"

#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>

typedef struct arena_block {
    alignas(max_align_t) struct arena_block *previous;
    const void *adopted_object; /* or nullptr */
    LIST_ENTRY(arena_block) live_link;
} arena_block;

failure_handler *innermost_handler;
static memory_arena program_arena;

/* The blocks of all arenas. A failure jumps past the arenas on the stack, whose blocks then live
 * until exit. */
static LIST_HEAD(, arena_block) live_blocks;

void exit_with_error(const char *format, ...) {
    text_buffer message = {};
    va_list arguments;
    va_start(arguments, format);
    append_vformat(&message, format, arguments);
    va_end(arguments);
    print_note("roughcat: %s", message.bytes);
    exit(EXIT_ERROR);
}

void check_status(rc_status status) {
    if (status != RC_OK) {
        innermost_handler->status = status;
        siglongjmp(innermost_handler->jump_buffer, 1);
    }
}

void *arena_allocate(memory_arena *arena, size_t count, size_t size) {
    arena = arena ? arena : &program_arena;
    size_t bytes = 0;
    const bool overflows =
        ckd_mul(&bytes, count, size) || ckd_add(&bytes, bytes, sizeof(arena_block));
    arena_block *const block = overflows ? nullptr : calloc(1, bytes);
    if (!block) {
        print_note("roughcat: out of memory");
        exit(EXIT_UNKNOWN);
    }
    block->previous = arena->latest;
    arena->latest = block;
    LIST_INSERT_HEAD(&live_blocks, block, live_link);
    return block + 1;
}

void arena_adopt(memory_arena *arena, const void *object) {
    arena_block *const payload = arena_allocate(arena, 0, 0);
    payload[-1].adopted_object = object;
}

void arena_clear(memory_arena *arena) {
    arena = arena ? arena : &program_arena;
    while (arena->latest) {
        arena_block *const block = arena->latest;
        arena->latest = block->previous;
        rc_free(block->adopted_object);
        LIST_REMOVE(block, live_link);
        free(block);
    }
}

void *arena_grow(memory_arena *arena, void *items, uint32_t count, size_t size) {
    if (count & (count - 1)) {
        return items;
    }
    void *const copy = arena_allocate(arena, count ? 2 * (size_t)count : 1, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void append_vformat(text_buffer *buffer, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const size_t length = (size_t)vsnprintf(nullptr, 0, format, copy);
    va_end(copy);
    if (buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * buffer->length + length + 1;
        buffer->bytes = memcpy(arena_allocate(buffer->arena, buffer->capacity, 1), get_text(buffer),
                               buffer->length);
    }
    vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
    buffer->length += length;
}

void append_format(text_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_vformat(buffer, format, arguments);
    va_end(arguments);
}

char *arena_format(memory_arena *arena, const char *format, ...) {
    text_buffer buffer = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    append_vformat(&buffer, format, arguments);
    va_end(arguments);
    return buffer.bytes;
}
