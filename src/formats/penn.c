/* Reads Penn Treebank trees as partial bracketings. Labels, empty elements and the phrases that
 * hold nothing else are left out, and a phrase of one part is that part. */
#include "formats/bracketed.h"

/* Bounds the lookahead at each opening bracket. */
static constexpr ptrdiff_t MAX_CATEGORY_LENGTH = 256;

static constexpr unsigned ESCAPE_STARTS = CLASS_HYPHEN | CLASS_SLASH;

typedef struct phrase {
    uint32_t part_count;
    rc_symbol tag; /* the label, if options.words selects tags */
    bool has_label;
    bool has_children; /* including empty elements */
    bool has_word;
    bool is_omitted; /* an empty element, or the sentence's identifier */
    bool is_root;    /* an outermost bracket without a syntactic label */
} phrase;

typedef struct penn_reader {
    tree_reader trees;
    ARRAY(phrase) open_phrases; /* after a sentinel at index 0 */
} penn_reader;

bool is_root_label(token label) {
    return token_equals(label, "ROOT") || token_equals(label, "TOP") ||
           token_equals(label, "VROOT") || token_equals(label, "S1");
}

static bool is_root_line(const char *line) {
    return starts_with(line, "( (") ||
           (*line == '(' && is_root_label(scan_bare(line + 1, CLASS_BRACKET)));
}

/* The files of the Penn Treebank start with lines of *x*. */
static const char *find_tree(rc_reader *reader, const char *cursor) {
    cursor = find_text(reader->in, cursor);
    while (cursor && (*cursor == '#' || starts_with(cursor, "*x*"))) {
        cursor = find_text(reader->in, reader->in->end);
    }
    return cursor;
}

/* The end of the CCG category that starts here, such as (S\NP)/NP; nullptr if there is none. */
static const char *find_category_end(const char *start) {
    int depth = 0;
    const char *cursor = start;
    for (; !(get_byte_class(cursor) & (CLASS_SPACE | CLASS_LINE_END)); cursor++) {
        depth += (*cursor == '(') - (*cursor == ')');
        const bool is_misplaced = *cursor == '(' && cursor > start && cursor[-1] != '(' &&
                                  !(get_byte_class(cursor - 1) & CLASS_SLASH);
        if (depth < 0 || is_misplaced || cursor - start == MAX_CATEGORY_LENGTH) {
            return nullptr;
        }
    }
    const size_t length = (size_t)(cursor - start);
    return !depth && (memchr(start, '/', length) || memchr(start, '\\', length)) ? cursor : nullptr;
}

/* The label after an opening bracket, perhaps empty. It holds brackets if it is a CCG category,
 * the German tag $(, or the tag of a bare bracket: (( () and () )). */
static token scan_label(const char *start) {
    const token label = scan_bare(start, CLASS_BRACKET);
    if (!(get_byte_class(label.end) & CLASS_BRACKET)) {
        return label;
    }
    const bool is_bracket_tag =
        starts_with(start, "$( ") || starts_with(start, "( ()") || starts_with(start, ") ))");
    const char *const end = is_bracket_tag ? label.end + 1 : find_category_end(start);
    return end ? (token){.start = start, .end = end, .special = true} : label;
}

static const char *open_phrase(rc_reader *reader, const char *cursor) {
    penn_reader *const state = reader->state;
    const token label = scan_label(skip_space_in_tree(reader, cursor + 1));
    const bool has_label = label.start != label.end;
    const phrase opened = {
        .tag = reader->in->options.words == RC_WORDS_UPOS && has_label
                   ? intern_word(reader->in, label)
                   : RC_NONE,
        .has_label = has_label,
        .is_root = state->open_phrases.count == 1 && (!has_label || is_root_label(label)),
        .is_omitted = *label.start == '-'
                          ? token_equals(label, "-NONE-")
                          : LAST(state->open_phrases).is_root && token_equals(label, "ID"),
    };
    PUSH(get_pool(reader), state->open_phrases, opened);
    return label.end;
}

static void close_phrase(rc_reader *reader, const char *position) {
    penn_reader *const state = reader->state;
    const phrase closed = POP(state->open_phrases);
    if (closed.has_label && !closed.has_children && !closed.is_root) {
        reject_sentence(reader, position, "expected a word or a phrase after the label");
    }
    if (reader->in->options.words == RC_WORDS_UPOS && closed.has_word && closed.part_count > 1) {
        source_fail(reader->in, position,
                    "`words` selects tags, but a word of this phrase has no tag of its own");
    }
    if (closed.part_count > 1) {
        push_node(reader, RC_PHRASE, closed.part_count);
    }
    LAST(state->open_phrases).part_count += closed.part_count > 0;
    LAST(state->open_phrases).has_children = true;
}

static inline const char *read_word(rc_reader *reader, phrase *parent, token word,
                                    bool may_have_escapes) {
    parent->has_children = true;
    if (!parent->is_omitted) {
        push_node(reader,
                  parent->tag != RC_NONE ? parent->tag
                  : may_have_escapes     ? intern_penn_word(reader->in, word)
                                         : intern_word(reader->in, word),
                  0);
        parent->part_count++;
        parent->has_word = true;
    }
    return word.end;
}

/* Whether this bracket is the only word of its phrase: (-LRB- () or (-RRB- )). */
static bool is_bracket_word(const source *in, const phrase *parent, const char *bracket) {
    return parent->has_label && !parent->has_children && !parent->is_root && bracket[1] == ')' &&
           bracket > in->line && get_byte_class(bracket - 1) & CLASS_SPACE;
}

static const char *read_tree(rc_reader *reader, const char *cursor) {
    penn_reader *const state = reader->state;
    if (*cursor != '(') {
        reject_sentence(reader, cursor,
                        *cursor == ')' ? "this bracket closes nothing; the word ) is written -RRB-"
                                       : "expected the bracket that opens a tree");
    }
    state->open_phrases.count = 0;
    PUSH(get_pool(reader), state->open_phrases, (phrase){});
    do {
        phrase *const parent = &LAST(state->open_phrases);
        cursor = skip_space_in_tree(reader, cursor);
        if (!(get_byte_class(cursor) & CLASS_BRACKET)) {
            const token prefix = scan_bare(cursor, CLASS_BRACKET | ESCAPE_STARTS);
            const bool may_have_escapes = get_byte_class(prefix.end) & ESCAPE_STARTS;
            cursor = read_word(reader, parent,
                               may_have_escapes ? scan_bare(cursor, CLASS_BRACKET) : prefix,
                               may_have_escapes);
        } else if (is_bracket_word(reader->in, parent, cursor)) {
            cursor = read_word(reader, parent, (token){.start = cursor, .end = cursor + 1}, false);
        } else if (*cursor == '(') {
            cursor = open_phrase(reader, cursor);
        } else {
            close_phrase(reader, cursor++);
        }
    } while (state->open_phrases.count > 1);
    return cursor;
}

bool parse_penn_tree(rc_reader *reader) {
    static const tree_syntax SYNTAX = {find_tree, read_tree, is_root_line, SKIP_NO_WORDS};
    if (reader->in->options.words == RC_WORDS_LEMMA) {
        source_fail(reader->in, nullptr, "`words` selects lemmas, but Penn trees have none");
    }
    if (!reader->state) {
        penn_reader *const state = ALLOCATE(get_pool(reader), penn_reader, 1);
        state->trees.syntax = &SYNTAX;
        reader->state = state;
    }
    return parse_next_tree(reader);
}
