/* The program's errors and memory: an error exit, arenas, growing arrays and text buffers.
 *
 * Wherever an arena is expected, nullptr means the program's own, which is cleared on exit. */
#ifndef CLI_SUPPORT_H
#define CLI_SUPPORT_H

#include "roughcat/context.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

typedef enum exit_status {
    EXIT_YES,
    EXIT_NO,
    EXIT_ERROR,
    EXIT_UNKNOWN,
} exit_status;

/* Prints "roughcat: MESSAGE" and exits with EXIT_ERROR. The file of -o keeps its contents. */
[[noreturn, gnu::format(printf, 1, 2)]] void exit_with_error(const char *format, ...);

/* Unless a library function returned RC_OK, jumps to the innermost TRY. main has the outermost. */
void check_status(rc_status status);

typedef struct failure_handler {
    sigjmp_buf jump_buffer;
    struct failure_handler *outer;
    volatile rc_status status;
} failure_handler;

extern failure_handler *innermost_handler;

/* Evaluates an expression, and yields RC_OK or the status that check_status rejected in it. A
 * failure frees nothing. */
#define TRY(...)                                                                                   \
    __extension__({                                                                                \
        failure_handler handler = {.outer = innermost_handler};                                    \
        innermost_handler = &handler;                                                              \
        if (sigsetjmp(handler.jump_buffer, 0) == 0) {                                              \
            (void)(__VA_ARGS__);                                                                   \
        }                                                                                          \
        innermost_handler = handler.outer;                                                         \
        handler.status;                                                                            \
    })

/* Resources that are released together, the latest first. A zeroed arena is empty. */
typedef struct memory_arena {
    struct arena_block *latest;
} memory_arena;

/* Zeroed. If memory runs out, the program exits with EXIT_UNKNOWN. */
[[nodiscard, gnu::returns_nonnull]] void *arena_allocate(memory_arena *arena, size_t count,
                                                         size_t size);
#define ALLOCATE(type, count) ((type *)arena_allocate(nullptr, count, sizeof(type)))

/* Makes arena_clear call rc_free on a library object. */
void arena_adopt(memory_arena *arena, const void *object);

/* Releases the resources. The arena can be used again. */
void arena_clear(memory_arena *arena);

/* A growing array. A zeroed one is empty. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        uint32_t count;                                                                            \
    }

/* Returns `items`, or a larger copy if `count` has reached the capacity, a power of two. */
[[nodiscard, gnu::returns_nonnull]] void *arena_grow(memory_arena *arena, void *items,
                                                     uint32_t count, size_t size);

#define PUSH_IN(arena, array, ...)                                                                 \
    ((array).items = (typeof((array).items))arena_grow(arena, (void *)(array).items,               \
                                                       (array).count, sizeof *(array).items),      \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)
#define PUSH(array, ...) PUSH_IN(nullptr, array, __VA_ARGS__)
#define LAST(array) ((array).items[(array).count - 1])
#define LENGTH(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

/* Text under construction. A zeroed buffer is empty, and grows in the program's arena. */
typedef struct text_buffer {
    memory_arena *arena;
    char *bytes; /* nullptr, or terminated by a NUL */
    size_t length;
    size_t capacity;
} text_buffer;

[[gnu::format(printf, 2, 0)]] void append_vformat(text_buffer *buffer, const char *format,
                                                  va_list arguments);
[[gnu::format(printf, 2, 3)]] void append_format(text_buffer *buffer, const char *format, ...);

static inline void append_string(text_buffer *buffer, const char *string) {
    append_format(buffer, "%s", string);
}

static inline const char *get_text(const text_buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

/* As sprintf, into new memory of the arena. */
[[gnu::format(printf, 2, 3)]] char *arena_format(memory_arena *arena, const char *format, ...);
#define format_string(...) arena_format(nullptr, __VA_ARGS__)

#endif
