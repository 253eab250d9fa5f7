/* The word rows of a file of the CoNLL family, whatever the layout of its columns. */
#ifndef FORMATS_CONLL_ROWS_H
#define FORMATS_CONLL_ROWS_H

#include "formats/scanning.h"

typedef enum conll_column {
    COLUMN_ID,
    COLUMN_FORM,
    COLUMN_LEMMA,
    COLUMN_UPOS,
    COLUMN_HEAD,
    COLUMN_DEPREL,
    COLUMN_COUNT,
} conll_column;

typedef struct conll_layout {
    uint32_t numbers[COLUMN_COUNT]; /* of each column's field, from 1; 0 if it is absent */
    uint32_t min_field_count;
    uint32_t field_count;
} conll_layout;

/* Ready once `in` is set and the rest is zero. */
typedef struct row_reader {
    source *in;
    conll_layout declared_layout; /* from global.columns; all zero without that comment */

    /* The current row. */
    ARRAY(token) fields;
    const conll_layout *layout; /* nullptr if the fields fit none */
    uint32_t id;                /* RC_NONE if it is not a number */
    bool starts_sentence;
} row_reader;

/* Moves to the next row, past comments, ranges and empty nodes. False at the end. */
bool read_row(row_reader *rows);

/* The trimmed field of the current row under this layout; `_` if the layout has no such column. */
static inline token get_layout_field(const row_reader *rows, const conll_layout *layout,
                                     conll_column column) {
    static const char ABSENT[] = "_";
    if (!layout->numbers[column]) {
        return (token){.start = ABSENT, .end = ABSENT + 1};
    }
    const token field = rows->fields.items[layout->numbers[column] - 1];
    const token text = scan_bare(field.start, 0);
    return text.end == field.end ? text : trim_field(field);
}

/* For a row that has a layout. */
static inline token get_field(const row_reader *rows, conll_column column) {
    return get_layout_field(rows, rows->layout, column);
}

/* The value of a field of digits; RC_NONE for any other. */
static inline uint32_t parse_field_number(token field) {
    const uint32_t number = scan_number(&field.start);
    return field.start == field.end ? number : RC_NONE;
}

#endif
