/* Reads the sentences of CoNLL-U, the format of Universal Dependencies, and of its relatives. */
#include "formats/conll_rows.h"
#include "formats/dependencies.h"

#include <inttypes.h>

static constexpr uint64_t MAX_LOOKAHEAD_LINES = 100'000;

typedef struct conllu_reader {
    treebank treebank;
    row_reader rows;
    dependency_tree tree;
    relation_table relations;
    bool has_row;           /* false at the end of the file */
    bool is_complete;       /* the current row is past the current sentence */
    size_t next_row_offset; /* then its offset from the anchor */
    bool has_word_value;    /* some row has a value in the column that options.words selects */
    line_counter missing_values;
} conllu_reader;

static token get_word_field(const row_reader *rows) {
    return get_field(rows, (conll_column)(COLUMN_FORM + rows->in->options.words));
}

static const char *get_word_column_name(const source *in) {
    return in->options.words == RC_WORDS_LEMMA ? "lemma" : "tag";
}

static token require_field(rc_reader *reader, token field) {
    if (field.start == field.end) {
        reject_sentence(reader, field.start, "this column is empty; a missing value is written _");
    }
    return field;
}

static rc_symbol read_word(rc_reader *reader) {
    conllu_reader *const state = reader->state;
    token word = require_field(reader, get_word_field(&state->rows));
    if (!token_equals(word, "_")) {
        state->has_word_value = true;
    } else {
        word = require_field(reader, get_field(&state->rows, COLUMN_FORM));
        if (!token_equals(word, "_")) {
            count_line(&state->missing_values, reader->in->line_number);
        }
    }
    return intern_word(reader->in, word);
}

/* The head's ID, 0 for the root, or RC_NONE. In spaCy the root is its own head. */
static uint32_t parse_head(const row_reader *rows, token field) {
    const uint32_t head = parse_field_number(field);
    return head == rows->id && token_equals(get_field(rows, COLUMN_DEPREL), "ROOT") ? 0 : head;
}

static void add_word(rc_reader *reader) {
    conllu_reader *const state = reader->state;
    const token head = require_field(reader, get_field(&state->rows, COLUMN_HEAD));
    dependent word = {.head = parse_head(&state->rows, head), .word = read_word(reader)};
    const bool has_head = word.head != RC_NONE;
    if (!has_head && !token_equals(head, "_")) {
        reject_sentence(reader, head.start, "expected the number of the head");
    }
    if (state->tree.words.count > 1 && has_head != (LAST(state->tree.words).head != RC_NONE)) {
        reject_sentence(reader, head.start,
                        "either all words of a sentence have a head, or none has");
    }
    if (has_head) {
        word.head_offset = source_get_offset(reader->in, head.start);
    }
    if (has_head && word.head) {
        const token relation = require_field(reader, get_field(&state->rows, COLUMN_DEPREL));
        word.role = classify_relation(&state->relations, reader->in, relation);
    }
    PUSH(get_pool(reader), state->tree.words, word);
}

static void read_words(rc_reader *reader) {
    conllu_reader *const state = reader->state;
    row_reader *const rows = &state->rows;
    const conll_layout *const layout = rows->layout;
    state->tree.words.count = 0;
    PUSH(get_pool(reader), state->tree.words, (dependent){});
    do {
        if (!layout || rows->layout != layout) {
            reject_sentence(reader, skip_space(reader->in->line),
                            "expected ten columns with tabs between them, or those of CoreNLP, "
                            "CoNLL-2009 or global.columns");
        }
        if (rows->id != state->tree.words.count) {
            reject_sentence(reader, skip_space(reader->in->line),
                            "expected the next word's ID, or 1 to start a sentence");
        }
        add_word(reader);
        state->has_row = read_row(rows);
    } while (state->has_row && !rows->starts_sentence);
}

static skip_reason parse_dependencies(rc_reader *reader) {
    conllu_reader *const state = reader->state;
    state->is_complete = false;
    read_words(reader);
    state->is_complete = true;
    state->next_row_offset = state->has_row ? source_get_offset(reader->in, reader->in->line) : 0;
    if (LAST(state->tree.words).head != RC_NONE) {
        return push_structure(reader, &state->tree);
    }
    for (uint32_t index = 1; index < state->tree.words.count; index++) {
        push_node(reader, state->tree.words.items[index].word, 0);
    }
    close_string(reader, reader->nodes.count);
    return SKIP_NONE;
}

/* Moves to the first row after a malformed sentence. A word that holds a line end, as spaCy writes
 * it, splits its row into fragments without an ID, which start no sentence. */
static void skip_rows(conllu_reader *state, source *in) {
    if (!state->is_complete) {
        do {
            state->has_row = read_row(&state->rows);
        } while (state->has_row && (!state->rows.starts_sentence || state->rows.id == RC_NONE));
    } else if (state->has_row) {
        source_seek(in, state->next_row_offset);
    }
}

static void check_columns(const conllu_reader *state, const source *in) {
    check_relations(&state->relations, in);
    if (in->options.words != RC_WORDS_FORM && !state->has_word_value) {
        source_fail(in, nullptr, "`words` selects the %s, but no word has one",
                    get_word_column_name(in));
    }
}

/* Looks ahead, so that a file of an unknown scheme fails before any sentence is returned. */
static void check_first_rows(conllu_reader *state, source *in) {
    row_reader rows = {.in = in};
    bool has_words = false;
    while (read_row(&rows)) {
        if (in->line_number > MAX_LOOKAHEAD_LINES ||
            (state->relations.has_subject && state->relations.has_argument &&
             state->has_word_value)) {
            return;
        }
        if (rows.layout && rows.id != RC_NONE) {
            const uint32_t head = parse_head(&rows, get_field(&rows, COLUMN_HEAD));
            if (head && head != RC_NONE) {
                classify_relation(&state->relations, in, get_field(&rows, COLUMN_DEPREL));
            }
            state->has_word_value |= !token_equals(get_word_field(&rows), "_");
            has_words = true;
        }
    }
    if (has_words) {
        check_columns(state, in);
    }
}

static void finish_file(rc_reader *reader) {
    const conllu_reader *const state = reader->state;
    const source *const in = reader->in;
    const bool is_reported = state->treebank.is_finished;
    finish_treebank(reader);
    check_columns(state, in);
    if (is_reported) {
        return;
    }
    if (state->missing_values.count) {
        source_warn(in, "took the form where there is no %s: %" PRIu64 " in all (line %" PRIu64 ")",
                    get_word_column_name(in), state->missing_values.count,
                    state->missing_values.first_line);
    }
    report_unused_relations(&state->relations, in);
}

bool parse_conllu_sentence(rc_reader *reader) {
    conllu_reader *state = reader->state;
    if (!state) {
        reader->state = state = ALLOCATE(get_pool(reader), conllu_reader, 1);
        state->relations.names.pool = get_pool(reader);
        state->rows.in = reader->in;
        source_anchor(reader->in);
        check_first_rows(state, reader->in);
        source_rewind(reader->in);
        state->has_row = read_row(&state->rows);
    }
    while (state->has_row) {
        const skip_reason reason = parse_sentence(reader, parse_dependencies);
        if (reason == SKIP_NONE) {
            return true;
        }
        if (reason == SKIP_MALFORMED) {
            skip_rows(state, reader->in);
        }
    }
    finish_file(reader);
    return false;
}
