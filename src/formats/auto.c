/* Reads CCGbank's AUTO format: (<T category head parts> ...) and (<L category tag tag word
 * category>). The extended format of C&C, EasyCCG and depccg has (<T category rule head parts> ...)
 * and
 * (<L category word lemma tag entity chunk category>).
 *
 * A step is an application if its three categories fit that rule once their features are left out,
 * as they must be for S\S to apply to S[dcl]. */
#include "base/call.h"
#include "formats/bracketed.h"
#include "formats/cg.h"

#include <ctype.h>

static constexpr size_t LEAF_FIELD_COUNT = 5;
static constexpr size_t EXTENDED_LEAF_FIELD_COUNT = 7;

typedef struct step {
    rc_type category; /* without features */
    uint32_t child_count;
    rc_type children[2];
} step;

typedef struct auto_reader {
    tree_reader trees;
    ARRAY(step) open_steps;
    lexicon categories;
    type_parser types;
    spelling_cache category_cache;
    id_array featureless;     /* for each type, the same without features */
    id_array leaf_categories; /* of the current derivation */
    bool has_failure_mark;    /* its last leaf is what a parser writes when it fails */
    bool has_word_value;      /* one of its leaves has the field that options.words selects */
} auto_reader;

/* Extends `featureless` to all types, including those that it creates itself. */
static void strip_features(auto_reader *state, source *in, const char *position) {
    lexicon *const categories = &state->categories;
    while (state->featureless.count < categories->types.count) {
        const rc_type_node node = categories->types.items[state->featureless.count];
        rc_type featureless = RC_NONE;
        if (rc_type_is_functor(node)) {
            featureless =
                lexicon_intern_functor(categories, node.kind, state->featureless.items[node.result],
                                       state->featureless.items[node.argument]);
        } else {
            const char *const name = rc_symbol_get_name(in->context, node.name);
            const rc_text stem = {name, 1 + strcspn(name + 1, "[")};
            featureless =
                lexicon_intern_atom(categories, intern_text(in, stem, position, 0, false));
        }
        PUSH(categories->pool, state->featureless, featureless);
    }
}

static rc_type parse_category(rc_reader *reader, token text) {
    auto_reader *const state = reader->state;
    /* CCGbank has ((S[b]\NP)/NP)/ for (S[b]\NP)/NP. */
    const bool has_stray_slash = token_get_length(text) > 2 && starts_with(text.end - 2, ")/");
    const char *cursor = text.start + (has_stray_slash && *text.start == '(');
    state->trees.treebank.is_error_recoverable = true;
    const rc_type type = parse_type(&state->types, &cursor);
    state->trees.treebank.is_error_recoverable = false;
    if (cursor != (has_stray_slash ? text.end - 2 : skip_space(text.end))) {
        reject_sentence(reader, cursor < text.end ? cursor : text.end,
                        "expected a category without white space, and the next field after it");
    }
    return type;
}

/* A category that ends in [conj] is half of a coordination, and is part of no application. */
static rc_type read_category(rc_reader *reader, token text) {
    static const char CONJUNCT[] = "[conj]";
    auto_reader *const state = reader->state;
    const rc_type cached = find_spelling(&state->category_cache, text.start, text.end);
    if (cached != RC_NONE) {
        return cached;
    }
    const bool is_conjunct = token_get_length(text) > strlen(CONJUNCT) &&
                             starts_with(text.end - strlen(CONJUNCT), CONJUNCT);
    const rc_type type =
        is_conjunct ? lexicon_intern_atom(&state->categories, intern_name(reader->in, text, 0))
                    : parse_category(reader, text);
    strip_features(state, reader->in, text.start);
    if (is_conjunct) {
        state->featureless.items[type] = type;
    }
    add_spelling(&state->category_cache, text.start, text.end, type);
    return type;
}

static inline token read_field(rc_reader *reader, const char *cursor) {
    const token field = scan_bare(skip_space(cursor), 0);
    if (field.start == field.end) {
        reject_sentence(reader, field.start,
                        "expected another field, as in (<T category head parts> or "
                        "(<L category tag tag word category>)");
    }
    return field;
}

/* The end of the > in a node's last field; nullptr for any other field. */
static const char *find_fields_end(token field) {
    const char *const bracket = memchr(field.start, '>', token_get_length(field));
    return bracket ? bracket + 1 : nullptr;
}

static void add_child(rc_reader *reader, rc_type category, const char *position) {
    auto_reader *const state = reader->state;
    if (state->open_steps.count) {
        step *const parent = &LAST(state->open_steps);
        if (parent->child_count == LENGTH(parent->children)) {
            reject_sentence(reader, position, "a step has one part or two, but this ends a third");
        }
        parent->children[parent->child_count++] = category;
    }
}

/* Pushes the form, lemma or tag of a leaf. Parsers write POS or XX for a missing value. */
static void push_word(rc_reader *reader, const token *fields, bool is_extended) {
    auto_reader *const state = reader->state;
    const rc_word_column column = reader->in->options.words;
    const token form = fields[is_extended ? 1 : 3];
    const token value = column == RC_WORDS_FORM ? form
                        : is_extended           ? fields[column == RC_WORDS_LEMMA ? 2 : 3]
                                                : fields[1];
    state->has_failure_mark =
        token_equals(form, "FAILED") || starts_with(fields[0].start, "NP NN NN fail N>");
    state->has_word_value |=
        column == RC_WORDS_FORM ||
        ((is_extended || column == RC_WORDS_UPOS) && !token_equals(value, "POS") &&
         (!token_equals(value, "XX") || token_equals(form, "XX")));
    push_node(reader,
              column == RC_WORDS_UPOS ? intern_word(reader->in, value)
                                      : intern_penn_word(reader->in, value),
              0);
}

static const char *read_leaf(rc_reader *reader, const char *cursor) {
    auto_reader *const state = reader->state;
    token fields[EXTENDED_LEAF_FIELD_COUNT];
    size_t field_count = 0;
    const char *end = nullptr;
    while (!end && field_count < LENGTH(fields)) {
        const token field = fields[field_count++] = read_field(reader, cursor);
        cursor = field.end;
        if (field_count == LEAF_FIELD_COUNT || field_count == EXTENDED_LEAF_FIELD_COUNT) {
            end = find_fields_end(field);
        }
    }
    cursor = end ? skip_space(end) : cursor;
    if (!end || *cursor != ')') {
        reject_sentence(reader, cursor, "expected >) after the 5 or 7 fields of a leaf");
    }
    const rc_type category = read_category(reader, fields[0]);
    push_word(reader, fields, field_count == EXTENDED_LEAF_FIELD_COUNT);
    PUSH(state->categories.pool, state->leaf_categories, category);
    add_child(reader, state->featureless.items[category], cursor);
    return cursor + 1;
}

static const char *open_step(rc_reader *reader, const char *cursor) {
    auto_reader *const state = reader->state;
    token field = read_field(reader, cursor);
    const rc_type category = read_category(reader, field);
    PUSH(state->categories.pool, state->open_steps,
         (step){.category = state->featureless.items[category]});
    field = read_field(reader, field.end);
    if (!isdigit((unsigned char)*field.start)) {
        field = read_field(reader, field.end); /* the previous field was the rule */
    }
    field = read_field(reader, field.end);
    const char *const end = find_fields_end(field);
    if (!end) {
        reject_sentence(reader, field.end, "expected > here, as in (<T category head parts>");
    }
    return end;
}

static bool is_application(const auto_reader *state, step closed, rc_type_kind kind) {
    const bool forward = kind == RC_TYPE_FORWARD;
    const rc_type_node functor = state->categories.types.items[closed.children[!forward]];
    return functor.kind == kind && functor.argument == closed.children[forward] &&
           functor.result == closed.category;
}

static void close_step(rc_reader *reader, const char *position) {
    auto_reader *const state = reader->state;
    const step closed = POP(state->open_steps);
    if (!closed.child_count) {
        reject_sentence(reader, position, "a step has one part or two, but this has none");
    }
    if (closed.child_count == 2) {
        push_node(reader,
                  is_application(state, closed, RC_TYPE_FORWARD)    ? RC_FORWARD
                  : is_application(state, closed, RC_TYPE_BACKWARD) ? RC_BACKWARD
                                                                    : RC_PHRASE,
                  2);
    }
    add_child(reader, closed.category, position);
}

static const char *read_derivation(rc_reader *reader, const char *cursor) {
    auto_reader *const state = reader->state;
    source *const in = reader->in;
    const size_t start_offset = source_get_offset(in, cursor);
    const uint32_t first_node = reader->nodes.count;
    state->leaf_categories.count = first_node ? state->leaf_categories.count : 0;
    state->open_steps.count = 0;
    state->has_word_value = false;
    do {
        cursor = skip_space_in_tree(reader, cursor);
        if (starts_with(cursor, "(<L")) {
            cursor = read_leaf(reader, cursor + strlen("(<L"));
        } else if (starts_with(cursor, "(<T")) {
            cursor = open_step(reader, cursor + strlen("(<T"));
        } else if (*cursor == ')' && state->open_steps.count) {
            close_step(reader, cursor++);
        } else {
            reject_sentence(reader, cursor, "expected (<T or (<L, with which a node starts");
        }
    } while (state->open_steps.count);
    if (state->has_failure_mark && reader->nodes.count == first_node + 1) {
        reader->nodes.count = first_node;
    } else if (!state->has_word_value) {
        source_fail(in, source_seek(in, start_offset),
                    "`words` selects %s, but this derivation has none",
                    in->options.words == RC_WORDS_LEMMA ? "lemmas" : "tags");
    }
    return cursor;
}

static bool is_id_line(const char *line) {
    return starts_with(line, "ID=");
}

/* Counts each ID line that no derivation follows. */
static const char *find_derivation(rc_reader *reader, const char *cursor) {
    source *const in = reader->in;
    uint64_t id_line = 0;
    for (cursor = find_text(in, cursor);; cursor = find_text(in, in->end)) {
        if (cursor && *cursor == '#') {
            continue;
        }
        if (cursor && !is_id_line(cursor)) {
            return cursor;
        }
        if (id_line) {
            count_sentence(reader, SKIP_NO_DERIVATION, id_line);
        }
        if (!cursor) {
            return nullptr;
        }
        id_line = in->line_number;
    }
}

bool parse_auto_derivation(rc_reader *reader) {
    static const tree_syntax SYNTAX = {find_derivation, read_derivation, is_id_line,
                                       SKIP_NO_DERIVATION};
    if (!reader->state) {
        auto_reader *const state = ALLOCATE(get_pool(reader), auto_reader, 1);
        state->trees.syntax = &SYNTAX;
        state->categories = lexicon_new(get_pool(reader));
        state->category_cache.spellings.pool = get_pool(reader);
        state->types = (type_parser){.in = reader->in,
                                     .lexicon = &state->categories,
                                     .is_result_first = true,
                                     .allows_punctuation_atoms = true};
        reader->state = state;
    }
    return parse_next_tree(reader);
}

/* Each category is entered with its features and without, since S[dcl] does not match S. */
rc_grammar *read_auto_lexicon(source *in, directives *) {
    rc_reader *const reader = reader_new(in, RC_FORMAT_AUTO);
    for (; parse_auto_derivation(reader); reader->nodes.count = 0) {
        auto_reader *const state = reader->state;
        for (uint32_t index = 0, leaf_index = 0; index < reader->nodes.count; index++) {
            const rc_node node = reader->nodes.items[index];
            if (!node.parts) {
                const rc_type category = state->leaf_categories.items[leaf_index++];
                lexicon_add(&state->categories, node.symbol, category);
                lexicon_add(&state->categories, node.symbol, state->featureless.items[category]);
            }
        }
    }
    rc_grammar *const grammar = lexicon_finish(&((auto_reader *)reader->state)->categories);
    rc_free(reader);
    return grammar;
}
