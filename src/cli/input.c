/* Decides the format and the level of each operand, and reads it. */
#include "cli/input.h"

#include "cli/applicability.h"
#include "cli/output.h"

static void print_notice(void *, const char *line) {
    print_note("%s", translate_parameters(line));
}

/* The options that only some input formats have. */
static const struct {
    option_id option;
    format_set formats;
} FORMAT_OPTIONS[] = {
    {OPTION_WORDS,
     FORMAT_BIT(RC_FORMAT_CONLLU) | FORMAT_BIT(RC_FORMAT_PTB) | FORMAT_BIT(RC_FORMAT_AUTO)},
    {OPTION_CORE, FORMAT_BIT(RC_FORMAT_CONLLU)},
};

typedef struct operand_input {
    const char *path;
    const char *text; /* of an expression on the command line */
    rc_format format; /* by --from or the extension; else unknown until the reader recognizes it */
    bool is_forced;   /* by --from */
} operand_input;

struct operand_inputs {
    int first; /* the index of the first operand that is not a certificate */
    int count;
    operand_input *items;
};

/* Whether an input of this format may have a use for the option. */
static bool may_apply(option_id option, rc_format format) {
    for (size_t row = 0; format && row < LENGTH(FORMAT_OPTIONS); row++) {
        if (FORMAT_OPTIONS[row].option == option) {
            return FORMAT_OPTIONS[row].formats & FORMAT_BIT(format);
        }
    }
    return true;
}

static rc_input make_input(const invocation *cli, const char *path, rc_format format) {
    return (rc_input){
        .path = path,
        .encoding = get_option(cli, OPTION_ENCODING)->text,
        .lowercase = has_option(cli, OPTION_LOWERCASE),
        .words = may_apply(OPTION_WORDS, format)
                     ? get_number_option(cli, OPTION_WORDS, RC_WORDS_FORM)
                     : RC_WORDS_FORM,
        .core = may_apply(OPTION_CORE, format) ? get_option(cli, OPTION_CORE)->text : nullptr,
        .notice = print_notice,
    };
}

rc_input get_file_input(const invocation *cli, const char *path) {
    return make_input(cli, path, rc_format_of_path(path));
}

static operand_input describe_path(const char *path) {
    return (operand_input){.path = path, .format = rc_format_of_path(path)};
}

/* The file of --file, or else all operands after the language, which a shell may have split. */
static operand_input describe_expressions(const invocation *cli) {
    if (has_option(cli, OPTION_FILE) ||
        (cli->operand_count == 2 && strcmp(cli->operands[1], "-") == 0)) {
        return describe_path(has_option(cli, OPTION_FILE) ? get_option(cli, OPTION_FILE)->text
                                                          : "-");
    }
    text_buffer words = {};
    for (int operand = 1; operand < cli->operand_count; operand++) {
        append_format(&words, "%s%s", operand > 1 ? " " : "", cli->operands[operand]);
    }
    return (operand_input){.path = "expression", get_text(&words), RC_FORMAT_SAMPLE};
}

/* --from applies to the operands whose extensions name no format, or if there are none, to all. Of
 * a language and expressions to test, it applies to one: the expressions, if it can. */
static void force_format(const invocation *cli, rc_format format) {
    operand_input *const items = cli->inputs->items;
    int first = cli->inputs->first;
    int end = cli->inputs->count;
    if (cli->command->layout >= OPERANDS_LANGUAGE_AND_FILE && end == 2) {
        first = !(FORMAT_BIT(format) & LANGUAGE_FORMATS) &&
                (cli->command->layout == OPERANDS_LANGUAGE_AND_TEXT || items[0].format ||
                 !items[1].format);
        end = first + 1;
    }
    bool has_unknown_format = false;
    for (int index = first; index < end; index++) {
        has_unknown_format |= !items[index].format;
    }
    for (int index = first; index < end; index++) {
        if (!has_unknown_format || !items[index].format) {
            items[index].format = format;
            items[index].is_forced = true;
        }
    }
}

void check_format_options(const invocation *cli) {
    for (size_t row = 0; row < LENGTH(FORMAT_OPTIONS); row++) {
        const option_id option = FORMAT_OPTIONS[row].option;
        bool applies = !cli->options[option].given;
        for (int index = cli->inputs->first; index < cli->inputs->count; index++) {
            applies |= may_apply(option, cli->inputs->items[index].format);
        }
        if (!applies) {
            refuse_option(cli, option,
                          format_string("without an operand in %s format",
                                        list_formats(FORMAT_OPTIONS[row].formats)));
        }
    }
}

void plan_inputs(invocation *cli) {
    const operand_layout layout = cli->command->layout;
    const bool has_expressions = layout == OPERANDS_LANGUAGE_AND_TEXT &&
                                 (cli->operand_count > 1 || has_option(cli, OPTION_FILE));
    const int count = has_expressions ? 2 : cli->operand_count;
    operand_input *const items = ALLOCATE(operand_input, (size_t)count);
    for (int index = 0; index < count; index++) {
        items[index] = has_expressions && index ? describe_expressions(cli)
                                                : describe_path(cli->operands[index]);
    }
    cli->inputs = ALLOCATE(struct operand_inputs, 1);
    *cli->inputs = (struct operand_inputs){layout == OPERANDS_CERTIFICATE_FIRST, count, items};
    if (has_option(cli, OPTION_FROM)) {
        force_format(cli, get_number_option(cli, OPTION_FROM, RC_FORMAT_UNKNOWN));
    }
    check_format_options(cli);
}

rc_format get_operand_format(const invocation *cli, int operand) {
    return cli->inputs->items[operand].format;
}

rc_input get_expression_input(const invocation *cli, int operand) {
    operand_input *const entry = &cli->inputs->items[operand];
    rc_input input = make_input(cli, entry->path, entry->format);
    input.recognized_format = entry->format ? nullptr : &entry->format;
    if (entry->text) {
        input.text = entry->text;
        input.format = entry->format;
        input.encoding = nullptr;
    }
    if (entry->is_forced) {
        input.format = get_number_option(cli, OPTION_FROM, RC_FORMAT_UNKNOWN);
    }
    return input;
}

rc_reader *open_operand(const invocation *cli, int operand) {
    const rc_input input = get_expression_input(cli, operand);
    rc_reader *reader = nullptr;
    check_status(rc_reader_open(cli->context, &input, &reader));
    check_format_options(cli);
    return reader;
}

rc_sample *read_sample_operand(const invocation *cli, int operand) {
    const rc_input input = get_expression_input(cli, operand);
    rc_sample *sample = nullptr;
    check_status(rc_sample_read(cli->context, &input, &sample));
    check_format_options(cli);
    return sample;
}

rc_language *read_language_operand(const invocation *cli, int operand) {
    const rc_input input = get_expression_input(cli, operand);
    rc_language *language = nullptr;
    check_status(rc_language_read(cli->context, &input, &language));
    check_format_options(cli);
    return language;
}

rc_language **read_language_operands(const invocation *cli) {
    rc_language **const languages = ALLOCATE(rc_language *, (size_t)cli->operand_count);
    for (int operand = 0; operand < cli->operand_count; operand++) {
        languages[operand] = read_language_operand(cli, operand);
    }
    return languages;
}

/* The coarser of `level` and an operand's `own_level`. Fails if that overrides --level. */
static rc_level coarsen_level(const invocation *cli, rc_level level, int operand,
                              rc_level own_level) {
    if (own_level > level && has_option(cli, OPTION_LEVEL)) {
        exit_with_error("%s has no %s-structures; try --level %s", cli->operands[operand],
                        get_option(cli, OPTION_LEVEL)->text,
                        own_level == RC_LEVEL_P ? "p" : "string");
    }
    return own_level > level ? own_level : level;
}

rc_level get_common_level(const invocation *cli, rc_language *const *languages, int count) {
    rc_level level = get_number_option(cli, OPTION_LEVEL, RC_LEVEL_F);
    for (int operand = 0; operand < count; operand++) {
        level =
            coarsen_level(cli, level, operand, rc_language_get_finest_level(languages[operand]));
    }
    return level;
}

rc_level get_automaton_level(const invocation *cli, const rc_language *language) {
    return coarsen_level(cli, get_number_option(cli, OPTION_LEVEL, RC_LEVEL_F), 0,
                         rc_language_get_level(language));
}

rc_description describe_language(const invocation *cli, rc_language *language, rc_level level,
                                 unsigned properties) {
    rc_description description;
    check_status(rc_language_describe(cli->context, language, level, properties, &description));
    return description;
}

bool has_empty_string(const invocation *cli, rc_language *language) {
    return describe_language(cli, language, RC_LEVEL_STRING, RC_PROPERTY_EMPTY_STRING)
        .has_empty_string;
}

const rc_automaton *get_automaton(rc_language *language, rc_level level) {
    const rc_automaton *automaton = nullptr;
    check_status(rc_language_get_automaton(language, level, &automaton));
    return automaton;
}

rc_question build_question(const invocation *cli, rc_claim claim, rc_language *const *languages) {
    const rc_level level = get_common_level(cli, languages, cli->operand_count);
    if (level != RC_LEVEL_STRING) {
        refuse_option(
            cli, OPTION_MAX_WORDS,
            "on structures, which are compared at every length; it is for --level string");
    }
    return (rc_question){
        .claim = claim,
        .level = level,
        .choice = has_option(cli, OPTION_SMALLEST) ? RC_SMALLEST_WITNESS : RC_SHORT_WITNESS,
        .max_words = get_number_option(cli, OPTION_MAX_WORDS, 0),
        .certify = has_option(cli, OPTION_PROOF),
    };
}

const rc_expression *read_next_expression(rc_reader *reader) {
    const rc_expression *expression = nullptr;
    check_status(rc_reader_next(reader, &expression));
    return expression;
}
