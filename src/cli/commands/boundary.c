/* `boundary`: the sizes of LA and UA by length, as an aligned table, TSV, JSON or a plot. */
#include "cli/class.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "cli/pictures.h"
#include "roughcat/draw.h"

constexpr int COLUMN_COUNT = 7;
constexpr int DEFAULT_QUESTION_COUNT = 5;

static const char *const LEVEL_NAMES[] = {"f", "p", "string"};
static const char *const LEVEL_MEMBERS[] = {"f-structures", "p-structures", "strings"};

typedef struct table_row {
    const char *cells[COLUMN_COUNT];
} table_row;

static const table_row HEADINGS = {
    {"words", "LA", "UA", "undecided", "impossible", "accuracy", "decimal"}};

static table_row format_row(const char *name, const rc_region_sizes *sizes) {
    const rc_quantity accuracy = sizes->accuracy;
    return (table_row){{name, sizes->lower.text, sizes->upper.text, sizes->undecided.text,
                        sizes->impossible.text, accuracy.text ? accuracy.text : "-",
                        accuracy.text ? format_string("%.4g", accuracy.value) : "-"}};
}

/* The headings, the lengths, and the total. */
static table_row *format_table(const rc_boundary *boundary) {
    table_row *const rows = ALLOCATE(table_row, (size_t)boundary->length_count + 2);
    rows[0] = HEADINGS;
    for (uint32_t words = 1; words <= boundary->length_count; words++) {
        rows[words] = format_row(format_string("%u", words), &boundary->lengths[words - 1]);
    }
    rows[boundary->length_count + 1] = format_row("total", &boundary->total);
    return rows;
}

static void emit_table(invocation *cli, const table_row *rows, uint32_t count, bool aligned) {
    int widths[COLUMN_COUNT] = {};
    for (uint32_t row = 0; aligned && row < count; row++) {
        for (int column = 0; column < COLUMN_COUNT; column++) {
            const int width = (int)strlen(rows[row].cells[column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (uint32_t row = 0; row < count; row++) {
        for (int column = 0; column < COLUMN_COUNT; column++) {
            emit_format(cli, "%*s%s", widths[column], rows[row].cells[column],
                        column == COLUMN_COUNT - 1 ? "\n"
                        : aligned                  ? "  "
                                                   : "\t");
        }
    }
}

static void emit_report(invocation *cli, const rc_boundary *boundary) {
    emit_table(cli, format_table(boundary), boundary->length_count + 2, true);
    if (boundary->question_count) {
        emit_format(cli,
                    "\nWorth asking about, with how many of %u sampled hypotheses accept it:\n",
                    boundary->committee_size);
    }
    for (uint32_t index = 0; index < boundary->question_count; index++) {
        emit_format(cli, "%5u  ", boundary->questions[index].generating);
        emit_expression(cli, &boundary->questions[index].expression);
    }
}

/* Counts are strings, since they exceed the range of JSON numbers. */
static json_t *sizes_to_json(uint32_t words, const rc_region_sizes *sizes) {
    return json_pack("{s:I, s:s, s:s, s:s, s:s, s:s?}", "words", (json_int_t)words, "lower",
                     sizes->lower.text, "upper", sizes->upper.text, "undecided",
                     sizes->undecided.text, "impossible", sizes->impossible.text, "accuracy",
                     sizes->accuracy.text);
}

static void emit_boundary_json(invocation *cli, const rc_boundary *boundary, rc_level level) {
    json_t *const questions = json_array();
    for (uint32_t index = 0; index < boundary->question_count; index++) {
        const rc_undecided_query *const question = &boundary->questions[index];
        json_array_append_new(questions, json_pack("{s:o, s:i}", "expression",
                                                   expression_to_json(cli, &question->expression),
                                                   "generating", (int)question->generating));
    }
    json_t *const lengths = json_array();
    for (uint32_t index = 0; index < boundary->length_count; index++) {
        json_array_append_new(lengths, sizes_to_json(index + 1, &boundary->lengths[index]));
    }
    emit_json(cli, json_pack("{s:s, s:I, s:b, s:o, s:o, s:i, s:o}", "level", LEVEL_NAMES[level],
                             "vocabulary", (json_int_t)boundary->word_count, "complete",
                             boundary->stopped == RC_OK, "lengths", lengths, "total",
                             sizes_to_json(boundary->length_count, &boundary->total), "panel",
                             (int)boundary->committee_size, "questions", questions));
}

static void emit_plot(invocation *cli, const rc_boundary *boundary, rc_level level) {
    const uint32_t count = boundary->length_count;
    rc_point *const points = ALLOCATE(rc_point, (size_t)count * 3);
    for (uint32_t index = 0; index < count; index++) {
        points[index] = (rc_point){index + 1, boundary->lengths[index].lower.value};
        points[count + index] = (rc_point){index + 1, boundary->lengths[index].undecided.value};
        points[2 * count + index] =
            (rc_point){index + 1, boundary->lengths[index].impossible.value};
    }
    const rc_series regions[] = {{"certain (LA)", points, count},
                                 {"possible (UA without LA)", points + count, count},
                                 {"impossible", points + (size_t)2 * count, count}};
    const rc_plot plot = {.title = "The three regions",
                          .x = {"words"},
                          .y = {LEVEL_MEMBERS[level], .logarithmic = true},
                          .series = regions,
                          .series_count = LENGTH(regions)};
    rc_text *picture = nullptr;
    CHECK_DRAWING(get_output_format(cli),
                  rc_draw_plot(cli->context, &plot, get_output_format(cli), &picture));
    emit_picture(cli, picture, get_output_format(cli));
}

static bool omits_questions(const invocation *cli) {
    return rc_format_is_picture(get_output_format(cli)) ||
           (writes_tsv(cli) && !has_option(cli, OPTION_JSON));
}

static bool is_deterministic(const invocation *cli) {
    return is_rule_mode(cli) && omits_questions(cli);
}

static exit_status run_boundary(invocation *cli) {
    const rc_format format = get_output_format(cli);
    if (!has_option(cli, OPTION_MAX_WORDS)) {
        exit_with_error("boundary needs --max-words N, the greatest length");
    }
    const version_space hypotheses = open_version_space(cli);
    if (!hypotheses.space) {
        return EXIT_NO;
    }
    const rc_boundary_options options = {
        .level = (rc_level)get_number_option(cli, OPTION_LEVEL, hypotheses.level),
        .max_words = get_number_option(cli, OPTION_MAX_WORDS, 0),
        .questions =
            omits_questions(cli) ? 0 : get_number_option(cli, OPTION_MAX, DEFAULT_QUESTION_COUNT),
        .seed = get_option(cli, OPTION_SEED)->number,
    };
    rc_boundary *boundary = nullptr;
    check_status(rc_measure_boundary(cli->context, hypotheses.space, hypotheses.first_hypothesis,
                                     options, &boundary));
    if (boundary->stopped) {
        print_note("roughcat: %s; the lengths up to %u are finished",
                   rc_context_error(cli->context)->message, boundary->length_count);
    }
    extend_limits(cli);
    if (rc_format_is_picture(format)) {
        emit_plot(cli, boundary, options.level);
    } else if (has_option(cli, OPTION_JSON)) {
        emit_boundary_json(cli, boundary, options.level);
    } else if (!writes_tsv(cli)) {
        emit_report(cli, boundary);
    } else {
        emit_table(cli, format_table(boundary), boundary->length_count + 1, false);
    }
    return boundary->stopped ? EXIT_UNKNOWN : EXIT_YES;
}

const command boundary_command = {
    .name = "boundary",
    .operands = "SAMPLE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "The sizes of LA and UA by length, and what to ask a speaker next",
    .example = "kazimierz.sample -k 1 --bound teaches=2 --max-words 5",
    .options = OPTION_LIST(CLASS_OPTIONS, RULE_OPTIONS, OPTION_LEVEL, OPTION_MAX_WORDS, OPTION_MAX,
                           OPTION_SEED),
    .restrictions =
        RESTRICTIONS({OPTION_LIST(OPTION_MAX), .holds = omits_questions,
                      "in tsv or a plot, which has no questions"},
                     {OPTION_LIST(OPTION_SEED), .holds = is_deterministic,
                      "in tsv or a plot with --family cfg or csg, which makes no random choice"}),
    .formats = TEXT_FORMATS | PICTURE_FORMATS,
    .run = run_boundary,
};
