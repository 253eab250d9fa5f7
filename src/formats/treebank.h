/* The readers of treebanks, and their shared policy: a bad sentence is skipped and counted, and a
 * file without a good sentence is an error. */
#ifndef FORMATS_TREEBANK_H
#define FORMATS_TREEBANK_H

#include "formats/format.h"

/* The number of occurrences of something in a file, and the line of the first. */
typedef struct line_counter {
    uint64_t count;
    uint64_t first_line;
} line_counter;

static inline void count_line(line_counter *counter, uint64_t line) {
    counter->first_line = counter->count++ ? counter->first_line : line;
}

typedef enum skip_reason {
    SKIP_NONE,
    SKIP_CROSSING_ARCS,
    SKIP_SEVERAL_ROOTS,
    SKIP_NO_WORDS,
    SKIP_NO_DERIVATION,
    SKIP_MALFORMED,
} skip_reason;

/* The first member of every treebank reader's state. */
typedef struct treebank {
    line_counter sentences[SKIP_MALFORMED + 1]; /* by skip_reason */
    rc_error first_error;                       /* of a malformed sentence */
    bool is_error_recoverable;                  /* RC_BAD_INPUT now fails the sentence only */
    bool is_finished;
} treebank;

/* Pushes the nodes of one sentence, which are discarded unless it returns SKIP_NONE. */
typedef skip_reason sentence_parser(rc_reader *reader);

/* Parses and counts the sentence that starts in the current line, which becomes the anchor. */
skip_reason parse_sentence(rc_reader *reader, sentence_parser *parse);

void count_sentence(rc_reader *reader, skip_reason reason, uint64_t line);

/* Makes parse_sentence return SKIP_MALFORMED. Other failures, such as a wrong encoding, fail the
 * whole file. `position` is in the current line. */
[[noreturn]] void reject_sentence(rc_reader *reader, const char *position, const char *cause);

/* At the end of the file: reports the skipped sentences once, or fails if no sentence was read. */
void finish_treebank(rc_reader *reader);

#endif
