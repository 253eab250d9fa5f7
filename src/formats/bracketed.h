/* What Penn and AUTO files share: bracketed trees that span lines, and escapes in words. */
#ifndef FORMATS_BRACKETED_H
#define FORMATS_BRACKETED_H

#include "formats/treebank.h"

typedef struct tree_syntax {
    /* Skips comments and headers. Returns the start of the next tree, or nullptr at the end. */
    const char *(*find_tree)(rc_reader *reader, const char *cursor);
    /* Pushes the nodes of one tree, if it has any, and returns its end. */
    const char *(*read_tree)(rc_reader *reader, const char *cursor);
    /* Whether a line starts with text that occurs only at the start of a sentence. */
    bool (*is_sentence_marker)(const char *line);
    skip_reason empty_tree_reason;
} tree_syntax;

/* The first member of the format's state. Ready once `syntax` is set and the rest is zero. */
typedef struct tree_reader {
    treebank treebank;
    const tree_syntax *syntax;
    const char *cursor;        /* the text after the last tree; nullptr before the first */
    size_t start_offset;       /* of the current tree, from the anchor */
    size_t indentation;        /* of the line in which it starts */
    uint64_t validated_line;   /* the trees up to this line are well-formed */
    bool is_indentation_final; /* an unindented bracket starts a tree, even inside an open one */
} tree_reader;

/* The next byte that is not white space, in this line or a later one; nullptr at the end. */
static inline const char *find_text(source *in, const char *cursor) {
    for (cursor = skip_space(cursor); *cursor == '\n'; cursor = skip_space(in->line)) {
        if (!source_next_line(in)) {
            return nullptr;
        }
    }
    return cursor;
}

/* Moves to the next line of an open tree. Rejects the sentence if the tree has no more lines. */
const char *continue_tree(rc_reader *reader);

static inline const char *skip_space_in_tree(rc_reader *reader, const char *cursor) {
    cursor = skip_space(cursor);
    return *cursor == '\n' ? continue_tree(reader) : cursor;
}

/* Reads the next tree that is well-formed and has words. False at the end. */
bool parse_next_tree(rc_reader *reader);

/* The word, with -LRB- and its like read as brackets, and \/ and \* without the backslash. */
rc_symbol intern_penn_word(source *in, token word);

#endif
