/* Serialises examples as unsigned LEB128 varints: the line, the length with two flags, and the
 * nodes. A large archive is spilled to a temporary file. */
#include "learn/rigid/archive.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

#include <errno.h>

constexpr int CONTINUATION_BIT = 0x80;
constexpr int MAX_VARINT_SIZE = 10; /* of a 64-bit number, and of the two numbers of a node */
/* The low two bits of a node's varint are its part count, or this if that follows as a varint.
 */
constexpr int PART_COUNT_ESCAPE = 3;

static unsigned char *write_varint(unsigned char *cursor, uint64_t number) {
    for (; number >= CONTINUATION_BIT; number >>= 7) {
        *cursor++ = (unsigned char)(number | CONTINUATION_BIT);
    }
    *cursor = (unsigned char)number;
    return cursor + 1;
}

static uint64_t read_varint(const unsigned char **cursor) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const unsigned char byte = *(*cursor)++;
        number |= (uint64_t)(byte % CONTINUATION_BIT) << shift;
        if (byte < CONTINUATION_BIT) {
            return number;
        }
    }
}

void archive_add(archive *examples, const rc_expression *example) {
    buffer *const packed = &examples->packed;
    const size_t max_size = MAX_VARINT_SIZE * ((size_t)example->length + 2);
    if (packed->length + max_size >= packed->capacity) {
        buffer_grow(packed, max_size);
    }
    unsigned char *const start = (unsigned char *)packed->bytes;
    unsigned char *cursor = write_varint(start + packed->length, example->line);
    cursor = write_varint(cursor, (uint64_t)example->length << 2 | (example->bare ? 2U : 0U) |
                                      example->negative);
    for (uint32_t index = 0; index < example->length; index++) {
        const rc_node node = example->nodes[index];
        const uint32_t tag = node.parts < PART_COUNT_ESCAPE ? node.parts : PART_COUNT_ESCAPE;
        cursor = write_varint(cursor, (uint64_t)node.symbol << 2 | tag);
        cursor = tag == PART_COUNT_ESCAPE ? write_varint(cursor, node.parts) : cursor;
    }
    packed->length = (size_t)(cursor - start);
    examples->example_count++;
    examples->node_count += example->length;
    examples->longest = example->length > examples->longest ? example->length : examples->longest;
}

static void close_spill_file(void *resource) {
    const archive *const examples = resource;
    if (examples->spilled) {
        fclose(examples->spilled);
    }
}

[[noreturn]] static void fail_to_spill(const archive *examples) {
    raise_error(pool_get_context(examples->packed.pool), RC_FILE_ERROR,
                "cannot store the sample in a temporary file: %s", strerror(errno));
}

void archive_spill(archive *examples) {
    buffer *const packed = &examples->packed;
    if (packed->length <= ARCHIVE_SPILL_BYTES) {
        return;
    }
    if (!examples->spilled) {
        pool_defer(packed->pool, close_spill_file, examples);
        examples->spilled = tmpfile();
    }
    if (!examples->spilled ||
        fwrite(packed->bytes, 1, packed->length, examples->spilled) != packed->length) {
        fail_to_spill(examples);
    }
    examples->spilled_length += packed->length;
    packed->length = 0;
}

static const unsigned char *load_bytes(memory_pool *temporary, const archive *examples) {
    const size_t spilled = examples->spilled_length;
    if (!spilled) {
        return (const unsigned char *)examples->packed.bytes;
    }
    unsigned char *const bytes =
        pool_resize(temporary, nullptr, spilled + examples->packed.length, 1);
    if (fseek(examples->spilled, 0, SEEK_SET) != 0 ||
        fread(bytes, 1, spilled, examples->spilled) != spilled) {
        fail_to_spill(examples);
    }
    memcpy(bytes + spilled, examples->packed.bytes, examples->packed.length);
    return bytes;
}

static rc_expression unpack_example(const unsigned char **cursor, rc_node *nodes) {
    const uint64_t line = read_varint(cursor);
    const uint64_t header = read_varint(cursor);
    const rc_expression example = {.nodes = nodes,
                                   .length = (uint32_t)(header >> 2),
                                   .bare = header & 2U,
                                   .negative = header & 1U,
                                   .line = line};
    for (uint32_t index = 0; index < example.length; index++) {
        const uint64_t node = read_varint(cursor);
        nodes[index].symbol = (rc_symbol)(node >> 2);
        nodes[index].parts =
            (uint32_t)(node % 4 == PART_COUNT_ESCAPE ? read_varint(cursor) : node % 4);
    }
    return example;
}

void archive_visit(const archive *examples, void (*visit)(void *user, const rc_expression *example),
                   void *user) {
    rc_context *const context = pool_get_context(examples->packed.pool);
    memory_pool *const temporary = pool_new(context);
    rc_node *const nodes = ALLOCATE(temporary, rc_node, examples->longest);
    const unsigned char *cursor = load_bytes(temporary, examples);
    for (size_t index = 0; index < examples->example_count; index++) {
        const rc_expression example = unpack_example(&cursor, nodes);
        visit(user, &example);
        budget_add_ticks(context, example.length);
    }
    pool_free(temporary);
}

/* The destination of the next example and of its nodes. */
typedef struct sample_cursor {
    rc_expression *example;
    rc_node *nodes;
} sample_cursor;

static void copy_example(void *user, const rc_expression *example) {
    sample_cursor *const cursor = user;
    *cursor->example = *example;
    cursor->example->nodes =
        memcpy(cursor->nodes, example->nodes, example->length * sizeof(rc_node));
    cursor->example++;
    cursor->nodes += example->length;
}

rc_sample *archive_build_sample(const archive *examples) {
    rc_sample *const sample = NEW_OBJECT(pool_get_context(examples->packed.pool), rc_sample);
    sample_cursor cursor = {ALLOCATE(get_pool(sample), rc_expression, examples->example_count),
                            ALLOCATE(get_pool(sample), rc_node, examples->node_count)};
    *sample = (rc_sample){cursor.example, examples->example_count};
    archive_visit(examples, copy_example, &cursor);
    return sample;
}
