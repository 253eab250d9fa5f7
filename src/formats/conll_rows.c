/* Splits CoNLL rows into fields. The comment `global.columns` of CoNLL-U Plus declares the layout.
 * Without it, the number of fields and the position of the head tell CoNLL-U and CoNLL-X, CoreNLP
 * and CoNLL-2009 apart. */
#include "formats/conll_rows.h"

static const conll_layout CONLLU = {{1, 2, 3, 4, 7, 8}, 8, 10};
static const conll_layout CORENLP = {{1, 2, 3, 4, 6, 7}, 7, 7};
static const conll_layout CONLL_2009 = {{1, 2, 3, 5, 9, 11}, 12, 14};
static const conll_layout CONLL_2009_PREDICTED = {{1, 2, 4, 6, 10, 12}, 12, 14};

static const char *const COLUMN_NAMES[] = {"ID", "FORM", "LEMMA", "UPOS", "HEAD", "DEPREL"};

static void split_at_spaces(row_reader *rows, const char *cursor) {
    rows->fields.count = 0;
    for (cursor = skip_space(cursor); *cursor != '\n';
         cursor = skip_space(LAST(rows->fields).end)) {
        PUSH(rows->in->pool, rows->fields, scan_bare(cursor, 0));
    }
}

/* Trailing empty fields, which spreadsheets add, are dropped. */
static void split_at_tabs(row_reader *rows, const char *cursor) {
    const char *end = rows->in->end;
    while (end > cursor && get_byte_class(end - 1) & CLASS_SPACE) {
        end--;
    }
    for (rows->fields.count = 0; cursor < end; cursor++) {
        const char *const start = cursor;
        const char *const tab = memchr(start, '\t', (size_t)(end - start));
        cursor = tab ? tab : end;
        PUSH(rows->in->pool, rows->fields, (token){.start = start, .end = cursor});
    }
}

static bool has_head(const row_reader *rows, const conll_layout *layout) {
    return parse_field_number(get_layout_field(rows, layout, COLUMN_HEAD)) != RC_NONE;
}

static bool has_relation(const row_reader *rows, const conll_layout *layout) {
    return !token_equals(get_layout_field(rows, layout, COLUMN_DEPREL), "_");
}

static const conll_layout *detect_layout(const row_reader *rows) {
    const uint32_t field_count = rows->fields.count;
    const conll_layout *layout = &CONLLU;
    if (rows->declared_layout.field_count) {
        layout = &rows->declared_layout;
    } else if (field_count == CORENLP.field_count) {
        layout = has_head(rows, &CORENLP) || !has_relation(rows, &CORENLP) ? &CORENLP : layout;
    } else if (field_count >= CONLL_2009.min_field_count && !has_head(rows, &CONLLU)) {
        const bool is_predicted =
            !has_relation(rows, &CONLL_2009) && has_head(rows, &CONLL_2009_PREDICTED);
        layout = is_predicted ? &CONLL_2009_PREDICTED : &CONLL_2009;
    }
    return field_count >= layout->min_field_count ? layout : nullptr;
}

static void split_row(row_reader *rows, const char *start) {
    split_at_tabs(rows, start);
    rows->layout = detect_layout(rows);
    if (rows->layout) {
        return;
    }
    /* An editor may have replaced the tabs. Then a word with a space would shift the columns. */
    split_at_spaces(rows, start);
    const conll_layout *const layout = detect_layout(rows);
    const bool has_variable_width = layout == &CONLL_2009 || layout == &CONLL_2009_PREDICTED;
    if (layout &&
        (has_variable_width ? has_head(rows, layout) : rows->fields.count == layout->field_count)) {
        rows->layout = layout;
    }
}

static void declare_columns(row_reader *rows, const char *names) {
    split_at_spaces(rows, names);
    conll_layout layout = {.field_count = rows->fields.count};
    for (uint32_t number = 1; number <= rows->fields.count; number++) {
        const token name = rows->fields.items[number - 1];
        for (conll_column column = COLUMN_ID; column < COLUMN_COUNT; column++) {
            if (token_equals(name, COLUMN_NAMES[column]) ||
                (column == COLUMN_UPOS && token_equals(name, "UPOSTAG"))) {
                layout.numbers[column] = layout.min_field_count = number;
            }
        }
    }
    const conll_column word_column = (conll_column)(COLUMN_FORM + rows->in->options.words);
    if (!layout.numbers[word_column]) {
        source_fail(rows->in, skip_space(names),
                    "the words are in the column %s, which is not listed",
                    COLUMN_NAMES[word_column]);
    }
    rows->declared_layout = layout;
}

/* Whether the line is a comment, or a header of column names. */
static bool read_header(row_reader *rows, const char *start) {
    static const char KEY[] = "global.columns";
    if (*start == '#') {
        const char *const key = skip_space(start + 1);
        const char *const sign = starts_with(key, KEY) ? skip_space(key + strlen(KEY)) : "";
        if (*sign == '=') {
            declare_columns(rows, sign + 1);
        }
        /* Where the word is the first field, it can be #. */
        return *sign == '=' || start[1] != '\t' || !rows->declared_layout.field_count ||
               rows->declared_layout.numbers[COLUMN_ID] == 1;
    }
    const bool is_header = starts_with(start, "ID\tFORM\t");
    if (is_header) {
        declare_columns(rows, start);
    }
    return is_header;
}

/* 1-2 is a multiword token, and 1.1 an empty node. */
static bool is_range_or_empty_node(token id) {
    const char *const separator = id.start + strspn(id.start, "0123456789");
    return separator > id.start && (*separator == '-' || *separator == '.') &&
           parse_field_number((token){.start = separator + 1, .end = id.end}) != RC_NONE;
}

bool read_row(row_reader *rows) {
    const uint32_t previous_id = rows->id;
    bool follows_empty_line = !rows->fields.count;
    while (source_next_line(rows->in)) {
        const char *const start = skip_space(rows->in->line);
        follows_empty_line |= *start == '\n';
        if (*start == '\n' || read_header(rows, start)) {
            continue;
        }
        split_row(rows, start);
        if (rows->declared_layout.field_count && !rows->declared_layout.numbers[COLUMN_ID]) {
            rows->starts_sentence = follows_empty_line;
            rows->id = rows->starts_sentence ? 1 : previous_id + 1;
            return true;
        }
        const token id = rows->layout ? get_field(rows, COLUMN_ID) : scan_bare(start, 0);
        rows->id = parse_field_number(id);
        if (rows->id != RC_NONE || !is_range_or_empty_node(id)) {
            /* The IDs decide, so empty lines that were lost or added change nothing. */
            rows->starts_sentence =
                rows->id != previous_id + 1 && (rows->id == 1 || follows_empty_line);
            return true;
        }
    }
    return false;
}
