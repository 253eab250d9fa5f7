/* The canonical text of a grammar: the least text over all orders of each word's types. */
#include "reference/naive_out.h"

#include "base/buffer.h"

#include <stdlib.h>

// NOLINTBEGIN(misc-no-recursion): the inputs are tiny

typedef struct canonical_writer {
    const rc_grammar *grammar;
    rc_entry *entries;
    uint32_t *numbers; /* for each type: the number of its variable from 1, or 0 */
    uint32_t variable_count;
    buffer text;
    buffer min_text;
} canonical_writer;

static void put_type_text(canonical_writer *writer, rc_type type) {
    const rc_type_node node = writer->grammar->types[type];
    if (node.kind == RC_TYPE_ATOM) {
        put_string(&writer->text, rc_symbol_get_name(context, node.name));
    } else if (node.kind == RC_TYPE_VARIABLE) {
        writer->numbers[type] =
            writer->numbers[type] ? writer->numbers[type] : ++writer->variable_count;
        put_char(&writer->text, '?');
        put_number(&writer->text, writer->numbers[type]);
    } else {
        const bool forward = node.kind == RC_TYPE_FORWARD;
        put_char(&writer->text, '(');
        put_type_text(writer, forward ? node.result : node.argument);
        put_char(&writer->text, forward ? '/' : '\\');
        put_type_text(writer, forward ? node.argument : node.result);
        put_char(&writer->text, ')');
    }
}

static void update_min_text(canonical_writer *writer) {
    writer->text.length = writer->variable_count = 0;
    memset(writer->numbers, 0, writer->grammar->type_count * sizeof *writer->numbers);
    for (uint32_t index = 0; index < writer->grammar->entry_count; index++) {
        put_string(&writer->text, rc_symbol_get_name(context, writer->entries[index].word));
        put_char(&writer->text, ':');
        put_type_text(writer, writer->entries[index].type);
        put_char(&writer->text, ' ');
    }
    if (!writer->min_text.length ||
        strcmp(buffer_get_string(&writer->text), buffer_get_string(&writer->min_text)) < 0) {
        writer->min_text.length = 0;
        put_string(&writer->min_text, buffer_get_string(&writer->text));
    }
}

static void swap_entries(rc_entry *first, rc_entry *second) {
    const rc_entry saved = *first;
    *first = *second;
    *second = saved;
}

static void permute_entries(canonical_writer *writer, uint32_t from) {
    const uint32_t count = writer->grammar->entry_count;
    if (from == count) {
        update_min_text(writer);
    }
    for (uint32_t index = from;
         index < count && writer->entries[index].word == writer->entries[from].word; index++) {
        swap_entries(&writer->entries[from], &writer->entries[index]);
        permute_entries(writer, from + 1);
        swap_entries(&writer->entries[from], &writer->entries[index]);
    }
}

// NOLINTEND(misc-no-recursion)

static int compare_by_word(const void *first, const void *second) {
    return strcmp(rc_symbol_get_name(context, ((const rc_entry *)first)->word),
                  rc_symbol_get_name(context, ((const rc_entry *)second)->word));
}

const char *naive_canonical_text(memory_pool *pool, const rc_grammar *grammar) {
    memory_pool *const scratch = pool_new(context);
    canonical_writer writer = {
        .grammar = grammar,
        .entries = pool_copy(scratch, grammar->entries, grammar->entry_count, sizeof(rc_entry)),
        .numbers = ALLOCATE(scratch, uint32_t, grammar->type_count),
        .text.pool = scratch,
        .min_text.pool = scratch,
    };
    qsort(writer.entries, grammar->entry_count, sizeof(rc_entry), compare_by_word);
    permute_entries(&writer, 0);
    const char *const text = pool_copy_string(pool, buffer_get_string(&writer.min_text));
    pool_free(scratch);
    return text;
}
