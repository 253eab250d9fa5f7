/* CSV and TSV tables (RFC 4180): a column of examples in the sample notation, and optionally a
 * column of judgements. The header names both, and determines the delimiter. */
#include "base/text/ambiguity.h"
#include "formats/format.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

static constexpr uint64_t MAX_HEADER_LINE = 20;

/* Lists of names, each followed by a space. */
#define SENTENCE_HEADERS                                                                           \
    "sentence text example expression structure string utterance phrase stimulus sent tree "
#define JUDGEMENT_HEADERS                                                                          \
    "judgement judgment label grammatical grammaticality acceptable acceptability polarity "       \
    "rating score positive verdict valid correct ok "
#define IDENTIFIER_HEADERS "id idx index no nr number n # line row item count frequency length "
#define POSITIVE_VALUES                                                                            \
    "+ yes y true t ok good grammatical acceptable positive pos valid correct ✓ "
#define NEGATIVE_VALUES                                                                            \
    "- no n false f bad ungrammatical unacceptable negative neg invalid incorrect ✗ "

typedef enum column_role {
    COLUMN_OTHER,
    COLUMN_IDENTIFIER,
    COLUMN_SENTENCE,
    COLUMN_JUDGEMENT,
} column_role;

typedef enum judgement {
    JUDGEMENT_INVALID,
    JUDGEMENT_BLANK,
    JUDGEMENT_STAR,
    JUDGEMENT_NEGATIVE,
    JUDGEMENT_POSITIVE,
} judgement;

typedef struct table_cell {
    size_t source_offset; /* of its text, from the anchor */
    size_t start;         /* in `text`, where '\n' terminates it */
} table_cell;

typedef struct table_reader {
    source *in;
    char delimiter;             /* '\n' if a cell extends to the end of its line */
    ARRAY(column_role) columns; /* from the header */
    uint32_t sentence_column;
    uint32_t judgement_column; /* or RC_NONE */
    bool has_header;
    bool has_example;
    bool has_blank_judgement;
    bool has_explicit_judgement;
    ARRAY(table_cell) cells; /* of the current row, without trailing blank cells */
    buffer text;
    buffer line; /* the example's line, with its cell unquoted */
} table_reader;

static const char *find_delimiter(const table_reader *table, const char *cursor) {
    while (*cursor != table->delimiter && *cursor != '\n') {
        cursor++;
    }
    return cursor;
}

/* Skips white space, but not a tab that is the delimiter. */
static const char *skip_padding(const table_reader *table, const char *cursor) {
    const char *const end = skip_space(cursor);
    const char *const delimiter = memchr(cursor, table->delimiter, (size_t)(end - cursor));
    return delimiter ? delimiter : end;
}

/* The closing quote of a cell, or the end of the line. */
static const char *find_closing_quote(const char *cursor) {
    while (*cursor != '\n' && (*cursor != '"' || cursor[1] == '"')) {
        cursor += 1 + (*cursor == '"');
    }
    return cursor;
}

/* Appends the cell at `cursor`, and returns its delimiter. A cell such as `"New York" sleeps`,
 * whose quotes do not enclose it, is literal. A line break in quotes becomes a space. */
static const char *read_cell(table_reader *table, const char *cursor, bool is_multiline) {
    source *const in = table->in;
    const char *end = *cursor == '"' ? find_closing_quote(cursor + 1) : cursor;
    const char *const after = *end == '"' ? skip_padding(table, end + 1) : end;
    const bool is_quoted = *cursor == '"' && (*after == table->delimiter || *after == '\n');
    const table_cell cell = {source_get_offset(in, cursor + is_quoted), table->text.length};
    PUSH(table->text.pool, table->cells, cell);
    if (!is_quoted) {
        end = find_delimiter(table, cursor);
        put_bytes(&table->text, cursor, (size_t)(end - cursor));
        return end;
    }
    for (cursor++; cursor != end || (*end == '\n' && is_multiline);) {
        if (cursor != end) {
            put_char(&table->text, *cursor);
            cursor += 1 + (*cursor == '"');
        } else if (source_next_line(in)) {
            put_char(&table->text, ' ');
            cursor = in->line;
            end = find_closing_quote(cursor);
        } else {
            source_fail(in, source_seek(in, cell.source_offset - 1),
                        "the quote of this cell is never closed");
        }
    }
    end = skip_padding(table, end + (*end == '"'));
    if (*end != table->delimiter && *end != '\n') {
        source_fail(in, source_seek(in, cell.source_offset - 1),
                    "the quote of this cell is not closed at the end of a cell");
    }
    return end;
}

/* The text of a cell without surrounding white space; empty if the row has no such column. */
static token get_cell(const table_reader *table, uint32_t column) {
    const size_t offset =
        column < table->cells.count ? table->cells.items[column].start : table->text.length - 1;
    const char *const start = table->text.bytes + offset;
    const char *const end = memchr(start, '\n', table->text.length - offset);
    return trim_field((token){.start = skip_space(start), .end = end});
}

/* Splits the row that starts at the current line, which must be anchored. */
static void split_row(table_reader *table, bool is_multiline) {
    table->cells.count = 0;
    table->text.length = 0;
    for (const char *cursor = table->in->line;; cursor++) {
        cursor = read_cell(table, skip_padding(table, cursor), is_multiline);
        put_char(&table->text, '\n');
        if (*cursor == '\n') {
            break;
        }
    }
    while (table->cells.count && !token_get_length(get_cell(table, table->cells.count - 1))) {
        table->cells.count--;
    }
}

[[noreturn]] static void fail_at_cell(const table_reader *table, uint32_t column,
                                      const char *cause) {
    const table_cell cell =
        column < table->cells.count ? table->cells.items[column] : LAST(table->cells);
    source_reject(table->in, source_seek(table->in, cell.source_offset), cause);
}

static bool is_listed(token name, const char *list) {
    const size_t length = token_get_length(name);
    for (; *list; list = strchr(list, ' ') + 1) {
        if (strcspn(list, " ") == length && strncasecmp(list, name.start, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_listed_noun(token name, const char *list) {
    return is_listed(name, list) ||
           (token_get_length(name) > 2 && tolower((unsigned char)name.end[-1]) == 's' &&
            is_listed((token){.start = name.start, .end = name.end - 1}, list));
}

/* With `allows_qualifier`, the last word decides, as in `Example sentence` and `is_grammatical
 * (y/n)`. */
static column_role classify_header(token name, bool allows_qualifier) {
    if (allows_qualifier) {
        const char *end = name.start;
        while (end < name.end && !strchr("([?:", *end)) {
            end++;
        }
        while (end > name.start && end[-1] == ' ') {
            end--;
        }
        const char *start = end;
        while (start > name.start && !strchr(" _-", start[-1])) {
            start--;
        }
        const bool is_negated = start > name.start && strncasecmp(name.start, "no", 2) == 0;
        name = (token){.start = is_negated ? name.start : start, .end = end};
    }
    name.end -= token_get_length(name) > 1 && strchr(".:?", name.end[-1]);
    return is_listed_noun(name, SENTENCE_HEADERS)                           ? COLUMN_SENTENCE
           : is_listed_noun(name, JUDGEMENT_HEADERS)                        ? COLUMN_JUDGEMENT
           : !token_get_length(name) || is_listed(name, IDENTIFIER_HEADERS) ? COLUMN_IDENTIFIER
                                                                            : COLUMN_OTHER;
}

/* Whether the current line is a header under one of the delimiters. If so, it remains split. */
static bool match_header(table_reader *table, const char *delimiters, bool allows_qualifier) {
    for (; *delimiters; delimiters++) {
        table->delimiter = *delimiters;
        split_row(table, false);
        table->columns.count = 0;
        unsigned roles = 0;
        for (uint32_t column = 0; column < table->cells.count; column++) {
            PUSH(table->text.pool, table->columns,
                 classify_header(get_cell(table, column),
                                 allows_qualifier && table->cells.count > 1));
            roles |= 1U << LAST(table->columns);
        }
        if (roles & 1U << COLUMN_SENTENCE) {
            return true;
        }
    }
    return false;
}

/* The only column with the role, or RC_NONE. */
static uint32_t find_column(const table_reader *table, column_role role) {
    uint32_t result = RC_NONE;
    for (uint32_t column = 0; column < table->columns.count; column++) {
        if (table->columns.items[column] == role && result != RC_NONE) {
            fail_at_cell(
                table, column,
                role == COLUMN_SENTENCE
                    ? "two columns could hold the sentences; rename one, such as to `note`"
                    : "two columns could hold the judgements; rename one, such as to `note`");
        }
        result = table->columns.items[column] == role ? column : result;
    }
    return result;
}

static judgement parse_judgement(token value) {
    if (!token_get_length(value)) {
        return JUDGEMENT_BLANK;
    }
    if (token_equals(value, "*") || get_asterisk_length(value.start) == token_get_length(value)) {
        return JUDGEMENT_STAR;
    }
    /* 1, 0 or -1, with any fraction and exponent that are zero. */
    const char *const digit = value.start + (*value.start == '+' || *value.start == '-');
    const char *end = digit + 1;
    if (*digit == '0' || *digit == '1') {
        end += *end == '.' || *end == ',' ? 1 + strspn(end + 1, "0") : 0;
        end += *end == 'e' || *end == 'E' ? 1 + strspn(end + 1, "+0") : 0;
        if (end == value.end) {
            return *digit == '1' && *value.start != '-' ? JUDGEMENT_POSITIVE : JUDGEMENT_NEGATIVE;
        }
    }
    return is_listed(value, POSITIVE_VALUES)   ? JUDGEMENT_POSITIVE
           : is_listed(value, NEGATIVE_VALUES) ? JUDGEMENT_NEGATIVE
                                               : JUDGEMENT_INVALID;
}

static bool is_comment_row(const table_reader *table) {
    return table->cells.count == 1 && starts_with(get_cell(table, 0).start, "#") &&
           token_get_length(scan_bare(get_cell(table, 0).start, 0)) == 1;
}

/* As `cat` of two tables leaves it. */
static bool is_repeated_header(const table_reader *table) {
    return classify_header(get_cell(table, table->judgement_column), true) == COLUMN_JUDGEMENT &&
           parse_judgement(get_cell(table, table->judgement_column)) == JUDGEMENT_INVALID &&
           classify_header(get_cell(table, table->sentence_column), true) == COLUMN_SENTENCE;
}

/* The first line's delimiter, in a table without a header. */
static char guess_delimiter(table_reader *table, const char *delimiters) {
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        table->delimiter = *delimiter;
        split_row(table, false);
        if (table->cells.count > 1) {
            return *delimiter;
        }
    }
    return *delimiters;
}

/* Reads up to the header, past any title rows. Without one, rewinds to the first line. */
static void read_header(table_reader *table, const char *delimiters) {
    source *const in = table->in;
    char first_delimiter = '\0';
    bool is_after_text = false;
    source_anchor(in);
    while (!table->has_header && in->line_number < MAX_HEADER_LINE && source_next_line(in)) {
        const char *const start = skip_space(in->line);
        const bool is_directive = is_at_line_end(start) || starts_with(start, "sep=");
        /* A qualified name could be data, so it does not count directly after a row of text. */
        table->has_header =
            !starts_with(start, "# ") && match_header(table, delimiters, !is_after_text);
        if (table->has_header && is_after_text && table->cells.count == 1) {
            fail_at_cell(table, 0,
                         "this could be the header or an example; put the header first, "
                         "or an empty row before it");
        }
        if (!table->has_header) {
            const char delimiter = guess_delimiter(table, delimiters);
            is_after_text =
                !is_directive && table->cells.count && start[strspn(start, ",;\t\" ")] != '\n';
            first_delimiter =
                (char)(!first_delimiter && is_after_text ? delimiter : first_delimiter);
        }
    }
    if (!table->has_header) {
        source_rewind(in);
        table->delimiter = (char)(first_delimiter ? first_delimiter : *delimiters);
        table->judgement_column = RC_NONE;
        return;
    }
    if (first_delimiter) {
        source_warn(in, "skipped the rows above the header at line %" PRIu64, in->line_number);
    }
    table->sentence_column = find_column(table, COLUMN_SENTENCE);
    table->judgement_column = find_column(table, COLUMN_JUDGEMENT);
}

/* Under a header of one column, the comma of an unquoted `Yes, please` delimits nothing. */
static void merge_prose_cells(table_reader *table) {
    if (!table->has_header || table->columns.count > 1 || table->cells.count < 2 ||
        table->delimiter != ',' || table->cells.items[0].source_offset ||
        parse_judgement(get_cell(table, table->cells.count - 1)) != JUDGEMENT_INVALID) {
        return;
    }
    const char *const start = source_seek(table->in, 0);
    if (find_delimiter(table, start)[1] == ' ') {
        table->delimiter = '\n';
        split_row(table, true);
        table->delimiter = ',';
    }
}

static void check_columns(const table_reader *table) {
    const token first = get_cell(table, 0);
    if (!table->has_header && !table->has_example && table->cells.count == 1 &&
        scan_bare(first.start, CLASS_BRACKET).end == first.end) {
        fail_at_cell(table, 0,
                     "this could be a header or an example of one word; start the table with the "
                     "header `sentence`");
    }
    if (!table->has_header && table->cells.count > 1) {
        fail_at_cell(table, 1,
                     "this row has several cells, but no header names a column `sentence`; add a "
                     "first row such as `sentence,judgement`, or quote the sentence");
    }
    if (table->has_header && table->cells.count > table->columns.count) {
        fail_at_cell(
            table, table->columns.count,
            "this row has more cells than the header; name the column, or quote a sentence "
            "that contains the delimiter");
    }
    for (uint32_t column = 0; table->has_header && column < table->cells.count; column++) {
        const judgement value = parse_judgement(get_cell(table, column));
        if (table->judgement_column == RC_NONE && column != table->sentence_column &&
            (value == JUDGEMENT_STAR ||
             (value == JUDGEMENT_NEGATIVE && table->columns.items[column] == COLUMN_OTHER))) {
            fail_at_cell(table, column,
                         "this looks like a judgement, but no column is named `judgement`; rename "
                         "the column, or remove it");
        }
    }
}

/* A blank judgement is positive only in a column that holds nothing but stars. */
static judgement read_judgement(table_reader *table) {
    if (table->judgement_column == RC_NONE) {
        return JUDGEMENT_BLANK;
    }
    const judgement value = parse_judgement(get_cell(table, table->judgement_column));
    table->has_blank_judgement |= value == JUDGEMENT_BLANK;
    table->has_explicit_judgement |= value >= JUDGEMENT_NEGATIVE;
    if (value == JUDGEMENT_INVALID) {
        fail_at_cell(table, table->judgement_column,
                     "expected a judgement: 1, yes or true for a positive example, and 0, no, "
                     "false or * for a negative one");
    }
    if (table->has_blank_judgement && table->has_explicit_judgement) {
        fail_at_cell(table, table->judgement_column,
                     "some rows have a judgement and others have none; fill in the blank cells");
    }
    return value;
}

/* Parses the sentence cell from a copy of its line, so that errors keep their location. */
static void parse_sentence_cell(rc_reader *reader, table_reader *table) {
    source *const in = table->in;
    const token sentence = get_cell(table, table->sentence_column);
    if (is_at_line_end(sentence.start)) {
        fail_at_cell(table, table->sentence_column,
                     "expected a sentence in this row; a word that starts with # goes in quotes");
    }
    const source row_end = *in;
    const char *const start =
        source_seek(in, table->cells.items[table->sentence_column].source_offset);
    const size_t offset = (size_t)(start - in->line);
    table->line.length = 0;
    put_bytes(&table->line, in->line, offset);
    put_bytes(&table->line, sentence.start, token_get_length(sentence));
    put_char(&table->line, '\n');
    in->line = table->line.bytes;
    in->end = in->line + table->line.length - 1;
    parse_sample_example(reader, in->line + offset);
    in->next = row_end.next;
    in->line_number = row_end.line_number;
}

static bool parse_row(rc_reader *reader, const char *delimiters) {
    source *const in = reader->in;
    table_reader *table = reader->state;
    if (!table) {
        table = reader->state = ALLOCATE(get_pool(reader), table_reader, 1);
        table->in = in;
        table->text.pool = table->line.pool = get_pool(reader);
        read_header(table, delimiters);
    }
    do {
        source_release(in);
        if (!source_next_line(in)) {
            if (!table->has_example) {
                source_fail(in, nullptr, "the table has no example");
            }
            return false;
        }
        source_anchor(in);
        split_row(table, true);
    } while (!table->cells.count || is_comment_row(table) || is_repeated_header(table));
    merge_prose_cells(table);
    check_columns(table);
    table->has_example = true;
    const judgement value = read_judgement(table);
    parse_sentence_cell(reader, table);
    if (reader->current.negative && value == JUDGEMENT_POSITIVE) {
        fail_at_cell(table, table->judgement_column,
                     "the judgement is positive, but the sentence has a star");
    }
    reader->current.negative |= value == JUDGEMENT_STAR || value == JUDGEMENT_NEGATIVE;
    return true;
}

bool parse_csv_row(rc_reader *reader) {
    return parse_row(reader, ",;\t|");
}

bool parse_tsv_row(rc_reader *reader) {
    return parse_row(reader, "\t,;|");
}

rc_format detect_table_header(source *in) {
    table_reader table = {.in = in, .text.pool = in->pool};
    if (!match_header(&table, ",;\t", false) || table.cells.count < 2) {
        return RC_FORMAT_UNKNOWN;
    }
    for (uint32_t column = 0; column < table.columns.count; column++) {
        /* `text , label` is a string. */
        const char *const text_end = get_cell(&table, column).end;
        if (*text_end != '\n') {
            break;
        }
        if (table.columns.items[column] == COLUMN_JUDGEMENT ||
            table.columns.items[column] == COLUMN_IDENTIFIER) {
            return table.delimiter == '\t' ? RC_FORMAT_TSV : RC_FORMAT_CSV;
        }
    }
    return RC_FORMAT_UNKNOWN;
}
