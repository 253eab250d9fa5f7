/* `converge`: how LA approaches a target on random texts, as tables, TSV, JSON or a plot. */
#include "cli/class.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "cli/pictures.h"
#include "cli/target.h"
#include "roughcat/draw.h"

constexpr int DEFAULT_TEXT_COUNT = 5;
constexpr int DEFAULT_MAX_EXAMPLES = 1000;

static const char *const KIND_NAMES[] = {"f", "p", "types", "string"};
static const char *const KIND_TITLES[] = {"f-structures", "p-structures", "semantic types",
                                          "strings"};
static const char *const END_NAMES[] = {"reached", "text ended", "gave up"};

/* The texts of one kind of input. */
typedef struct trial {
    rc_input_kind kind;
    ARRAY(rc_convergence *) texts;
} trial;

typedef ARRAY(trial) trial_list;

static trial_list read_kinds(const invocation *cli) {
    trial_list trials = {};
    const char *cursor =
        has_option(cli, OPTION_KINDS) ? get_option(cli, OPTION_KINDS)->text : "f,p,types,string";
    do {
        const size_t length = strcspn(cursor, ",");
        rc_input_kind kind = RC_INPUT_F;
        while (strlen(KIND_NAMES[kind]) != length ||
               memcmp(KIND_NAMES[kind], cursor, length) != 0) {
            if (kind++ == RC_INPUT_STRING) {
                exit_with_error("--kinds takes some of f,p,types,string, not '%.*s'", (int)length,
                                cursor);
            }
        }
        PUSH(trials, (trial){.kind = kind});
        cursor += length;
    } while (*cursor++);
    return trials;
}

/* If the budget ends, it removes the trials that have no finished text. */
static rc_status run_trials(const invocation *cli, const rc_target *target,
                            const rc_meanings *meanings, trial_list *trials) {
    rc_convergence_options options = {
        .seed = get_option(cli, OPTION_SEED)->number,
        .examples = get_number_option(cli, OPTION_EXAMPLES, DEFAULT_MAX_EXAMPLES),
        .max_words = get_number_option(cli, OPTION_MAX_WORDS, 0),
        .effort = get_number_option(cli, OPTION_EFFORT, 0),
        .meanings = meanings,
    };
    const uint32_t text_count = get_number_option(cli, OPTION_TEXTS, DEFAULT_TEXT_COUNT);
    for (uint32_t index = 0; index < trials->count; index++) {
        options.kind = trials->items[index].kind;
        for (options.text = 0; options.text < text_count; options.text++) {
            rc_convergence *convergence = nullptr;
            const rc_status status =
                rc_measure_convergence(cli->context, target, &options, &convergence);
            if (status != RC_OK) {
                trials->count = index + (options.text > 0);
                return status;
            }
            PUSH(trials->items[index].texts, convergence);
        }
    }
    return RC_OK;
}

/* The mean percentage of certain probes after `examples` examples. It is negative if a text ended
 * earlier without converging. */
static double compute_certain_percentage(const trial *current, uint32_t examples) {
    double sum = 0;
    for (uint32_t index = 0; index < current->texts.count; index++) {
        const rc_convergence *const convergence = current->texts.items[index];
        if (examples > convergence->step_count && convergence->end != RC_CONVERGED) {
            return -1;
        }
        sum += examples > convergence->step_count
                   ? 1
                   : (double)convergence->steps[examples - 1].certain / convergence->probes;
    }
    return 100 * sum / current->texts.count;
}

static uint32_t get_max_text_length(const trial_list *trials) {
    uint32_t max_length = 0;
    for (const trial *current = trials->items; current < trials->items + trials->count; current++) {
        for (uint32_t index = 0; index < current->texts.count; index++) {
            const uint32_t length = current->texts.items[index]->step_count;
            max_length = length > max_length ? length : max_length;
        }
    }
    return max_length;
}

/* 1, 2, 5, 10, 20 and so on. */
static uint64_t get_next_checkpoint(uint64_t examples) {
    uint64_t leading = examples;
    while (leading >= 10) {
        leading /= 10;
    }
    return leading == 2 ? examples / 2 * 5 : examples * 2;
}

static void emit_percentages(invocation *cli, const trial_list *trials) {
    const rc_convergence *const first_text = trials->items[0].texts.items[0];
    emit_format(cli, "Share of %u probes that is in LA; examples have up to %u words\nexamples",
                first_text->probes, first_text->max_words);
    for (uint32_t index = 0; index < trials->count; index++) {
        emit_format(cli, "%8s", KIND_NAMES[trials->items[index].kind]);
    }
    const uint32_t max_length = get_max_text_length(trials);
    for (uint64_t checkpoint = 1, example_count = 0; example_count < max_length;
         checkpoint = get_next_checkpoint(example_count)) {
        example_count = checkpoint < max_length ? checkpoint : max_length;
        emit_format(cli, "\n%8u", (uint32_t)example_count);
        for (uint32_t index = 0; index < trials->count; index++) {
            const double percentage =
                compute_certain_percentage(&trials->items[index], (uint32_t)example_count);
            if (percentage < 0) {
                emit_format(cli, "%8s", "-");
            } else {
                emit_format(cli, "%7u%%", (uint32_t)percentage);
            }
        }
    }
    emit_string(cli, "\n");
}

/* For each text, the examples until LA has all probes or, with `exact`, is the language. If that
 * never happens, the cell is `>LENGTH`, with `?` if the effort was exceeded. */
static void emit_convergence_points(invocation *cli, const trial *current, bool exact) {
    emit_format(cli, "%-15s %-19s", KIND_TITLES[current->kind],
                exact ? "LA is the language" : "LA has the probes");
    for (uint32_t index = 0; index < current->texts.count; index++) {
        const rc_convergence *const convergence = current->texts.items[index];
        uint32_t point = convergence->step_count;
        while (!exact && point && convergence->steps[point - 1].certain == convergence->probes) {
            point--;
        }
        const bool reached =
            exact ? convergence->end == RC_CONVERGED : point < convergence->step_count;
        text_buffer cell = {};
        append_format(&cell, "%s%u%s", reached ? "" : ">", point + (reached && !exact),
                      !reached && convergence->end == RC_EFFORT_EXCEEDED ? "?" : "");
        emit_format(cli, " %5s", get_text(&cell));
    }
    emit_string(cli, "\n");
}

static void emit_report(invocation *cli, const trial_list *trials) {
    emit_percentages(cli, trials);
    emit_string(cli, "\nExamples needed, in each text\n");
    for (uint32_t index = 0; index < trials->count; index++) {
        emit_convergence_points(cli, &trials->items[index], false);
        if (trials->items[index].kind <= RC_INPUT_P) {
            emit_convergence_points(cli, &trials->items[index], true);
        }
    }
}

static const char *format_step_example(const invocation *cli, const rc_expression *example) {
    rc_text *text = nullptr;
    check_status(rc_expression_write_as(
        cli->context, example, example->semantic_types ? RC_FORMAT_TYPED : RC_FORMAT_SAMPLE,
        &text));
    return text->bytes;
}

/* A row or an object for each example. */
static void emit_steps(invocation *cli, rc_input_kind kind, uint32_t text,
                       const rc_convergence *convergence) {
    for (uint32_t number = 1; number <= convergence->step_count; number++) {
        const rc_convergence_step *const step = &convergence->steps[number - 1];
        const char *const end =
            number == convergence->step_count ? END_NAMES[convergence->end] : nullptr;
        const char *const example = format_step_example(cli, &step->example);
        if (has_option(cli, OPTION_JSON)) {
            emit_json(cli,
                      json_pack("{s:s, s:i, s:i, s:b, s:i, s:i, s:i, s:i, s:i, s:s?, s:s}", "kind",
                                KIND_NAMES[kind], "text", text, "example", number, "changed",
                                step->changed, "generated", step->generated, "certain",
                                step->certain, "probes", convergence->probes, "impossible",
                                step->impossible, "foils", convergence->negative_probes, "end", end,
                                "expression", example));
        } else {
            emit_format(cli, "%s\t%u\t%u\t%d\t%u\t%u\t%u\t%u\t%u\t%s\t%s\n", KIND_NAMES[kind], text,
                        number, step->changed, step->generated, step->certain, convergence->probes,
                        step->impossible, convergence->negative_probes, end ? end : "-", example);
        }
    }
}

static void emit_records(invocation *cli, const trial_list *trials) {
    emit_string(cli, has_option(cli, OPTION_JSON)
                         ? ""
                         : "kind\ttext\texample\tchanged\tgenerated\tcertain\t"
                           "probes\timpossible\tfoils\tend\texpression\n");
    for (const trial *current = trials->items; current < trials->items + trials->count; current++) {
        for (uint32_t index = 0; index < current->texts.count; index++) {
            emit_steps(cli, current->kind, index + 1, current->texts.items[index]);
        }
    }
}

/* A curve that equals an earlier one is hidden by it, so its name refers to that one. */
static const char *format_curve_name(const trial_list *trials, const rc_series *curves,
                                     uint32_t index) {
    text_buffer name = {};
    append_string(&name, KIND_TITLES[trials->items[index].kind]);
    const uint32_t count = curves[index].point_count;
    for (uint32_t other = 0; count && other < index; other++) {
        bool is_equal = curves[other].point_count == count;
        for (uint32_t point = 0; is_equal && point < count; point++) {
            is_equal = curves[other].points[point].y == curves[index].points[point].y;
        }
        if (is_equal) {
            append_format(&name, " = %s", curves[other].name);
            break;
        }
    }
    return get_text(&name);
}

/* A curve ends where its last text does, and is marked there if all have reached the target. */
static void emit_plot(invocation *cli, const trial_list *trials) {
    rc_series *const curves = ALLOCATE(rc_series, trials->count);
    ARRAY(rc_mark) marks = {};
    for (uint32_t index = 0; index < trials->count; index++) {
        trial *const current = &trials->items[index];
        const uint32_t max_length = get_max_text_length(&(trial_list){current, 1});
        ARRAY(rc_point) points = {};
        for (uint32_t examples = 1;
             examples <= max_length && compute_certain_percentage(current, examples) >= 0;
             examples++) {
            PUSH(points, (rc_point){examples, compute_certain_percentage(current, examples)});
        }
        curves[index] = (rc_series){nullptr, points.items, points.count};
        curves[index].name = format_curve_name(trials, curves, index);
        bool is_marked = false;
        for (uint32_t other = 0; other < marks.count; other++) {
            is_marked |= marks.items[other].position.x == max_length;
        }
        if (!is_marked && compute_certain_percentage(current, max_length + 1) >= 0) {
            PUSH(marks, (rc_mark){{max_length, 100}, format_string("%zu", (size_t)max_length)});
        }
    }
    const rc_plot plot = {.title = "How LA approaches the language",
                          .x = {"examples"},
                          .y = {"% of the probes that are certain"},
                          .series = curves,
                          .series_count = trials->count,
                          .marks = marks.items,
                          .mark_count = marks.count};
    rc_text *picture = nullptr;
    CHECK_DRAWING(get_output_format(cli),
                  rc_draw_plot(cli->context, &plot, get_output_format(cli), &picture));
    emit_picture(cli, picture, get_output_format(cli));
}

static uint32_t count_abandoned_texts(const trial_list *trials) {
    uint32_t count = 0;
    for (const trial *current = trials->items; current < trials->items + trials->count; current++) {
        for (uint32_t index = 0; index < current->texts.count; index++) {
            count += current->texts.items[index]->end == RC_EFFORT_EXCEEDED;
        }
    }
    return count;
}

static exit_status run_converge(invocation *cli) {
    const rc_format format = get_output_format(cli);
    trial_list trials = read_kinds(cli);
    rc_class grammars;
    const rc_target *const target = read_target_operand(cli, &grammars);
    if (!target) {
        return EXIT_NO;
    }
    const rc_status status = run_trials(cli, target, grammars.meanings, &trials);
    check_status(rc_budget_ended(status) && trials.count ? RC_OK : status);
    if (status != RC_OK) {
        print_note("roughcat: %s; these texts are finished",
                   rc_context_error(cli->context)->message);
    }
    const uint32_t abandoned_count = count_abandoned_texts(&trials);
    if (abandoned_count) {
        print_note("texts given up at a hard example: %u; --effort goes further", abandoned_count);
    }
    extend_limits(cli);
    if (rc_format_is_picture(format)) {
        emit_plot(cli, &trials);
    } else if (format == RC_FORMAT_TSV || has_option(cli, OPTION_JSON)) {
        emit_records(cli, &trials);
    } else {
        emit_report(cli, &trials);
    }
    return status != RC_OK || abandoned_count ? EXIT_UNKNOWN : EXIT_YES;
}

const command converge_command = {
    .name = "converge",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "How many random examples of each kind it takes to learn A",
    .example = "montague.cg --texts 9 -o montague.svg",
    .options = OPTION_LIST(CLASS_OPTIONS, OPTION_EFFORT, OPTION_KINDS, OPTION_TEXTS,
                           OPTION_EXAMPLES, OPTION_MAX_WORDS, OPTION_SEED),
    .formats = TEXT_FORMATS | PICTURE_FORMATS,
    .run = run_converge,
};
