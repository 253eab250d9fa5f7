/* Splits a file into bracketed trees. Brackets delimit a well-formed tree; after a malformed one,
 * indentation tells where the next starts.
 *
 * A surplus closing bracket ends a tree early and leaves fragments that look like trees. So a tree
 * is accepted only if its block is well-formed: the rest of its last line, and the lines after it
 * that are indented further. */
#include "formats/bracketed.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static size_t get_indentation(const source *in, const char *first_text) {
    const size_t length = (size_t)(first_text - in->line);
    return length - (starts_with(in->line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

static bool is_indented(const rc_reader *reader, const char *first_text) {
    const tree_reader *const state = reader->state;
    return get_indentation(reader->in, first_text) > state->indentation;
}

/* Most of a pretty-printed tree is indentation, so this skips four spaces at a time. */
static inline const char *skip_indentation(const source *in) {
    const char *cursor = in->line;
    while (in->end - cursor >= 4 && memcmp(cursor, "    ", 4) == 0) {
        cursor += 4;
    }
    return cursor;
}

const char *continue_tree(rc_reader *reader) {
    tree_reader *const state = reader->state;
    const char *const cursor = source_next_line(reader->in)
                                   ? find_text(reader->in, skip_indentation(reader->in))
                                   : nullptr;
    /* The rest of the file is scanned in vain only once, which keeps the time linear. */
    state->is_indentation_final |= !cursor;
    if (!cursor ||
        (!is_indented(reader, cursor) && (state->syntax->is_sentence_marker(cursor) ||
                                          (state->is_indentation_final && *cursor == '(')))) {
        reject_sentence(reader, source_seek(reader->in, state->start_offset),
                        "this tree is never closed");
    }
    return cursor;
}

static bool continues_block(const rc_reader *reader, const char *cursor) {
    const tree_reader *const state = reader->state;
    if (!cursor || *cursor == '#' || state->syntax->is_sentence_marker(cursor)) {
        return false;
    }
    return cursor != skip_space(reader->in->line) || *cursor == ')' ||
           (*cursor == '(' && is_indented(reader, cursor));
}

static skip_reason parse_tree(rc_reader *reader) {
    tree_reader *const state = reader->state;
    source *const in = reader->in;
    state->start_offset = source_get_offset(in, state->cursor);
    const char *cursor = find_text(in, state->syntax->read_tree(reader, state->cursor));
    const uint32_t node_count = reader->nodes.count;
    if (in->line_number > state->validated_line && continues_block(reader, cursor)) {
        const size_t next_offset = source_get_offset(in, cursor);
        while (continues_block(reader, cursor)) {
            const char *const end = state->syntax->read_tree(reader, cursor);
            reader->nodes.count = node_count;
            state->validated_line = in->line_number;
            cursor = find_text(in, end);
        }
        cursor = source_seek(in, next_offset);
    }
    state->cursor = cursor ? cursor : in->end;
    return node_count ? SKIP_NONE : state->syntax->empty_tree_reason;
}

/* Moves past the block of a malformed tree. */
static void skip_block(rc_reader *reader) {
    tree_reader *const state = reader->state;
    source *const in = reader->in;
    const char *cursor = source_seek(in, state->start_offset);
    const bool is_tree = *cursor == '(';
    do {
        cursor = find_text(in, in->end);
    } while (cursor && !state->syntax->is_sentence_marker(cursor) &&
             (*cursor != '(' || (is_tree && is_indented(reader, cursor))));
    state->cursor = cursor ? cursor : in->end;
    state->validated_line = 0;
}

bool parse_next_tree(rc_reader *reader) {
    tree_reader *const state = reader->state;
    while (!reader->nodes.count) {
        state->cursor = state->syntax->find_tree(reader, state->cursor ? state->cursor : "\n");
        if (!state->cursor) {
            finish_treebank(reader);
            return false;
        }
        state->indentation = get_indentation(reader->in, skip_space(reader->in->line));
        if (parse_sentence(reader, parse_tree) == SKIP_MALFORMED) {
            skip_block(reader);
        }
    }
    return true;
}

static const struct {
    const char *sequence;
    char character;
} ESCAPES[] = {
    {"-LRB-", '('}, {"-RRB-", ')'}, {"-LSB-", '['}, {"-RSB-", ']'}, {"-LCB-", '{'},
    {"-RCB-", '}'}, {"-LAB-", '<'}, {"-RAB-", '>'}, {"\\/", '/'},   {"\\*", '*'},
};

rc_symbol intern_penn_word(source *in, token word) {
    const char *cursor = word.start;
    while (cursor < word.end && *cursor != '-' && *cursor != '\\') {
        cursor++;
    }
    if (cursor == word.end) {
        return intern_word(in, word);
    }
    buffer *const out = &in->unescaped;
    out->length = 0;
    for (cursor = word.start; cursor < word.end;) {
        size_t escape = 0;
        while (escape < LENGTH(ESCAPES) && !starts_with(cursor, ESCAPES[escape].sequence)) {
            escape++;
        }
        const bool escaped = escape < LENGTH(ESCAPES);
        put_bytes(out, escaped ? &ESCAPES[escape].character : cursor, 1);
        cursor += escaped ? strlen(ESCAPES[escape].sequence) : 1;
    }
    return intern_text(in, (rc_text){out->bytes, out->length}, word.start, 0, in->lowercase);
}
