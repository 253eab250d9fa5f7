/* Format recognition. The first line that is not a comment determines the format of a pipe or of a
 * file with an unknown extension, and is checked against an extension that names expressions. */
#include "base/text/ambiguity.h"
#include "formats/cg.h"
#include "formats/format.h"

#include <ctype.h>

constexpr int MIN_CONLL_TABS = 6; /* CoreNLP writes seven columns */
constexpr int MAX_LOOKAHEAD_LINES = 50;

/* The first line that is not a comment, and what precedes it. */
typedef struct file_head {
    const char *text; /* "\n" if there is none */
    bool has_comment;
    bool has_start_directive;
    bool has_conllu_columns;
} file_head;

/* Reads up to the next line of content. Skips comments and %start, which several formats have. */
static file_head read_head(source *in) {
    file_head head = {};
    while (source_next_line(in)) {
        const char *const cursor = skip_space(in->line);
        if (!is_at_line_end(cursor) && (*cursor != '%' || starts_with(cursor, "%slashes"))) {
            head.text = cursor;
            return head;
        }
        head.has_comment |= *cursor == '#';
        head.has_start_directive |= starts_with(cursor, "%start");
        head.has_conllu_columns |=
            *cursor == '#' && starts_with(skip_space(cursor + 1), "global.columns");
    }
    head.text = in->end;
    return head;
}

static bool is_conll_row(const char *cursor) {
    size_t tab_count = 0;
    const bool has_id = *cursor == '1' && (cursor[1] == '\t' || cursor[1] == '-');
    for (; has_id && *cursor != '\n'; cursor++) {
        tab_count += *cursor == '\t';
    }
    return tab_count >= MIN_CONLL_TABS;
}

/* A category or a tag, such as NP-SBJ, -NONE-, a comma or S[dcl], as opposed to a word. */
static bool is_penn_label(token label) {
    return label.start < label.end && !label.special && !islower((unsigned char)label.start[0]) &&
           (token_get_length(label) == 1 || !islower((unsigned char)label.start[1]));
}

/* Whether the line starts a Penn tree rather than a p-structure: no bracket has an index, each
 * starts with a label, and a word occurs only as the single child of a label. The labels must also
 * be a root label, or enough of them to rule out a sample with upper-case words; one suffices if no
 * extension names a sample. */
static bool is_penn_line(const char *cursor, bool has_extension) {
    if (*cursor != '(') {
        return false;
    }
    const bool has_wrapper = *skip_space(cursor + 1) == '(';
    cursor = has_wrapper ? skip_space(cursor + 1) : cursor;
    const token root = scan_bare(skip_space(cursor + 1), CLASS_BRACKET);
    size_t depth = has_wrapper;
    size_t long_label_count = 0;
    bool has_word = false;
    for (; *cursor != '\n'; cursor = skip_space(cursor)) {
        if (*cursor == ')' && depth) {
            depth--;
            cursor++;
            continue;
        }
        const token label = scan_bare(skip_space(cursor + 1), CLASS_BRACKET);
        if (*cursor != '(' || !is_penn_label(label)) {
            return false;
        }
        depth++;
        long_label_count += token_get_length(label) > 1 && isupper((unsigned char)*label.start);
        const token word = scan_bare(skip_space(label.end), CLASS_BRACKET);
        has_word |= word.start < word.end && !is_penn_label(word);
        cursor = word.end;
        if (word.start < word.end && *skip_space(cursor) != ')') {
            return false;
        }
    }
    return depth || (is_root_label(root) && long_label_count > 1) ||
           (has_word && long_label_count + token_equals(root, "S") > has_extension);
}

/* Whether a word of the line has a functional type, as in runs:<e,t>. */
static bool is_typed_line(const char *cursor) {
    for (const char *const start = cursor; !is_at_line_end(cursor); cursor++) {
        if (*cursor == ':' && cursor > start && !(get_byte_class(cursor - 1) & CLASS_SPACE)) {
            const char *type = cursor + 1;
            while (*type == '<' || starts_with(type, "⟨")) {
                type += *type == '<' ? 1 : strlen("⟨");
            }
            if (type > cursor + 1 && isalpha((unsigned char)*type) && type[1] == ',') {
                return true;
            }
        }
    }
    return false;
}

/* Like scan_word, but an unclosed quote is no error. Returns the end of the word. */
static const char *skip_entry_word(const char *cursor) {
    if (*cursor != '"') {
        return scan_bare(cursor, CG_WORD_STOPS).end;
    }
    for (cursor++; *cursor != '"' && *cursor != '\n'; cursor++) {
        cursor += *cursor == '\\' && cursor[1] != '\n';
    }
    return cursor + (*cursor == '"');
}

/* The text after the `word, word :` of a lexical entry, or nullptr if the line is no entry. */
static const char *find_entry_types(const char *cursor) {
    cursor = skip_space(skip_entry_word(cursor));
    while (*cursor == ',') {
        cursor = skip_space(skip_entry_word(skip_space(cursor + 1)));
    }
    return *cursor == ':'                 ? cursor + 1
           : starts_with(cursor, MAPS_TO) ? cursor + strlen(MAPS_TO)
                                          : nullptr;
}

/* Whether the start symbol S occurs as an atom or a nonterminal. */
static bool mentions_start_symbol(const char *cursor) {
    while (!is_at_line_end(cursor = skip_space(cursor))) {
        const token atom = scan_bare(cursor, CG_ATOM_STOPS);
        if (token_equals(atom, "S")) {
            return true;
        }
        cursor = atom.end + (atom.end == cursor);
    }
    return false;
}

/* RC_FORMAT_CG or RC_FORMAT_CFG if the first lines are all entries or all productions, and have a
 * start symbol. A single `Note : hello` is a string. Reads ahead only while they are. */
static rc_format detect_grammar(source *in, file_head head) {
    const bool is_cfg = is_production_line(head.text);
    bool has_start = false;
    for (int count = 0; count < MAX_LOOKAHEAD_LINES && *head.text != '\n'; count++) {
        const char *const types = find_entry_types(head.text);
        if (is_cfg ? !is_production_line(head.text) && *head.text != '|' : !types) {
            return RC_FORMAT_UNKNOWN;
        }
        has_start |= head.has_start_directive ||
                     mentions_start_symbol(is_cfg ? head.text : types) ||
                     (types && memchr(types, '\\', (size_t)(in->end - types)));
        head = read_head(in);
    }
    return !has_start ? RC_FORMAT_UNKNOWN : is_cfg ? RC_FORMAT_CFG : RC_FORMAT_CG;
}

/* The format of expressions that `head` identifies unambiguously, or RC_FORMAT_UNKNOWN. */
static rc_format detect_expressions(source *in, file_head head) {
    if (head.has_conllu_columns || is_conll_row(head.text)) {
        return RC_FORMAT_CONLLU;
    }
    if (*head.text == '\n') {
        return RC_FORMAT_UNKNOWN;
    }
    if (starts_with(head.text, "(<T ") || starts_with(head.text, "(<L ")) {
        return RC_FORMAT_AUTO;
    }
    if (is_penn_line(head.text, true)) {
        return RC_FORMAT_PTB;
    }
    return is_typed_line(head.text) ? RC_FORMAT_TYPED : detect_table_header(in);
}

/* As detect_expressions, with weaker heuristics, for input without a known extension. */
static rc_format guess_expressions(source *in, file_head head) {
    if (starts_with(head.text, "ID=")) {
        return RC_FORMAT_AUTO;
    }
    if (*head.text != '(') {
        return detect_expressions(in, head);
    }
    const token root = scan_bare(skip_space(head.text + 1), CLASS_BRACKET);
    const char *const child = skip_space(root.end);
    const bool has_phrase = *child == '(' && is_penn_label(scan_bare(child + 1, CLASS_BRACKET));
    const bool is_tree = token_equals(root, "ROOT") || (is_root_label(root) && has_phrase);
    /* An index ends an f-structure, and no line of a sample is a lone bracket. */
    return (is_tree && !isdigit((unsigned char)in->end[-1])) || *root.start == '\n' ||
                   is_penn_line(head.text, false)
               ? RC_FORMAT_PTB
               : detect_expressions(in, head);
}

/* The format that a directive or a keyword at the start of the line shows. */
static rc_format detect_keyword(const char *cursor) {
    const token keyword = scan_bare(cursor, 0);
    const char *const next = skip_space(keyword.end);
    if (token_equals(keyword, "%slashes")) {
        return RC_FORMAT_CG;
    }
    if (token_equals(keyword, ":-") && isupper((unsigned char)*next) &&
        scan_bare(next, CLASS_COMMA).end == next + 1) {
        return RC_FORMAT_LEX;
    }
    if (token_equals(keyword, "Ops") && scan_bare(next, CLASS_COLON).end[0] == ':') {
        return RC_FORMAT_TIMBUK;
    }
    return token_equals(keyword, "@NTA") && *next == '\n' ? RC_FORMAT_VTF : RC_FORMAT_UNKNOWN;
}

/* Fails if a file that would be read as `format`, in which almost any line is a valid string,
 * has the content of another format. Other readers report such content as syntax errors. */
static void check_content(source *in, file_head head, rc_format format) {
    const bool is_table = format == RC_FORMAT_CSV || format == RC_FORMAT_TSV;
    if (!is_table && format != RC_FORMAT_SAMPLE && format != RC_FORMAT_TXT &&
        format != RC_FORMAT_TYPED) {
        return;
    }
    const size_t offset = *head.text == '\n' ? SIZE_MAX : source_get_offset(in, head.text);
    rc_format actual = detect_expressions(in, head);
    actual = actual ? actual : detect_keyword(head.text);
    if (!actual && starts_with(head.text, "ID=")) {
        actual = starts_with(read_head(in).text, "(<") ? RC_FORMAT_AUTO : RC_FORMAT_UNKNOWN;
    } else if (!actual && offset != SIZE_MAX && format != RC_FORMAT_TYPED) {
        actual = detect_grammar(in, head);
    }
    if (actual && actual != format &&
        !(is_table && (actual == RC_FORMAT_CSV || actual == RC_FORMAT_TSV))) {
        source_fail(
            in, offset == SIZE_MAX ? nullptr : source_seek(in, offset),
            "this looks like the %s format, not %s; name the format with rc_input.format %s or "
            "rc_input.format %s",
            rc_format_get_name(actual), rc_format_get_name(format), rc_format_get_name(actual),
            rc_format_get_name(format));
    }
}

static rc_format guess_language(source *in, file_head head) {
    static const struct {
        const char *start;
        rc_format format;
    } PREFIXES[] = {
        {"(", RC_FORMAT_SAMPLE}, {"*(", RC_FORMAT_SAMPLE}, {"%slashes", RC_FORMAT_CG},
        {":-", RC_FORMAT_LEX},   {"@NTA", RC_FORMAT_VTF},
    };
    const char *const text = head.text;
    /* The writer's form of an entry has priority: ID=1 and @NTA are words too. */
    if (starts_with(skip_entry_word(text), " : ")) {
        return RC_FORMAT_CG;
    }
    const rc_format expressions = guess_expressions(in, head);
    if (expressions) {
        return expressions;
    }
    for (size_t index = 0; index < LENGTH(PREFIXES); index++) {
        if (starts_with(text + get_asterisk_length(text), PREFIXES[index].start)) {
            return PREFIXES[index].format;
        }
    }
    if (is_context_rule_line(text)) {
        return RC_FORMAT_CSG;
    }
    if (is_production_line(text)) {
        return RC_FORMAT_CFG;
    }
    if (token_equals(scan_bare(text, 0), "Ops") && *skip_space(text + strlen("Ops")) != ':') {
        return RC_FORMAT_TIMBUK;
    }
    /* A colon inside a word, as in 10:30, starts no type. */
    const char *const types = find_entry_types(text);
    return (types && !isdigit((unsigned char)*types)) || head.has_start_directive
               ? RC_FORMAT_CG
               : RC_FORMAT_UNKNOWN;
}

static rc_format select_unnamed_language(source *in, file_head head) {
    const rc_format format = guess_language(in, head);
    if (format) {
        return format;
    }
    if (*head.text == '\n' || !source_is_pipe(in)) {
        source_reject(
            in, head.text,
            *head.text == '\n'
                ? "there is no language here"
                : "cannot tell the format: a Timbuk file starts with Ops and a "
                  "grammar with `word : type`. Name any other format with rc_input.format "
                  "or an extension");
    }
    source_warn(in, "read as expressions; rc_input.format names another format");
    return RC_FORMAT_SAMPLE;
}

/* A file of 0 bytes is valid, since an empty language is written that way. A sample that has only
 * comments is an error, since no writer produces one. */
static void check_empty_file(source *in, file_head head, rc_format format) {
    const bool has_comments = format == RC_FORMAT_SAMPLE || format == RC_FORMAT_TYPED;
    if (*head.text != '\n' || (head.has_comment && format == RC_FORMAT_TXT)) {
        return;
    }
    if (has_comments && head.has_comment) {
        source_fail(in, nullptr,
                    "the file has no example outside comments; the empty language is a .sample "
                    "file of 0 bytes");
    }
    if (!in->line_number && (has_comments || format == RC_FORMAT_TXT)) {
        source_warn(in, "the file is empty, so it is read as the empty language");
    }
}

static rc_format select_language_format(source *in, file_head head, rc_format extension_format) {
    if (!extension_format) {
        return select_unnamed_language(in, head);
    }
    if (extension_format != RC_FORMAT_SAMPLE && starts_with(head.text, "Ops") &&
        guess_language(in, head) == RC_FORMAT_TIMBUK) {
        return RC_FORMAT_TIMBUK;
    }
    check_empty_file(in, head, extension_format);
    check_content(in, head, extension_format);
    return extension_format;
}

static rc_format select_expression_format(source *in, file_head head, rc_format extension_format) {
    const rc_format detected = extension_format ? extension_format : guess_expressions(in, head);
    /* Semantic types select another learner, so the caller has to name that format. */
    const bool is_usable = extension_format || (detected && detected != RC_FORMAT_TYPED);
    const rc_format format = is_usable ? detected : RC_FORMAT_SAMPLE;
    check_content(in, head, format);
    return format;
}

static rc_format resolve_format(source *in, const rc_input *input,
                                rc_format (*select_format)(source *, file_head, rc_format)) {
    rc_format format = input->format;
    if (!format) {
        source_anchor(in);
        format = select_format(in, read_head(in), rc_format_of_path(input->path));
        source_rewind(in);
    }
    if (input->recognized_format) {
        *input->recognized_format = format;
    }
    return format;
}

rc_format detect_language_format(source *in, const rc_input *input) {
    return resolve_format(in, input, select_language_format);
}

rc_format detect_expression_format(source *in, const rc_input *input) {
    return resolve_format(in, input, select_expression_format);
}
