/* Reads the options that name a class of grammars, checks them against the sample, and reports the
 * result of the search for a first hypothesis. */
#include "cli/class.h"

#include "cli/conflicts.h"
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/suggest.h"
#include "cli/typed.h"

/* The choices of --family. */
enum {
    CATEGORIAL,
    CONTEXT_FREE,
    CONTEXT_SENSITIVE,
};

typedef ARRAY(rc_bound) bound_list;

bool is_rule_mode(const invocation *cli) {
    return get_number_option(cli, OPTION_FAMILY, CATEGORIAL) != CATEGORIAL;
}

bool is_context_sensitive(const invocation *cli) {
    return get_number_option(cli, OPTION_FAMILY, CATEGORIAL) == CONTEXT_SENSITIVE;
}

/* Returns whether the input is empty or bounds a word below `symbol_limit`. */
static bool append_bounds(const invocation *cli, bound_list *bounds, rc_input input,
                          rc_symbol symbol_limit) {
    rc_bounds *file = nullptr;
    check_status(rc_bounds_read(cli->context, &input, &file));
    bool applies = !file->count;
    for (size_t index = 0; index < file->count; index++) {
        PUSH(*bounds, file->bounds[index]);
        applies |= file->bounds[index].word < symbol_limit;
    }
    return applies;
}

/* WORD=N as a line of a bounds file, so that the reader normalises the word as in the sample. */
static rc_input get_bound_input(const invocation *cli, const char *argument) {
    const char *const sign = strrchr(argument, '=');
    if (!sign || sign == argument || !sign[1] || sign[1 + strspn(sign + 1, "0123456789")] ||
        strpbrk(argument, "\r\n")) {
        exit_with_error("--bound takes WORD=N, such as teaches=2, not '%s'", argument);
    }
    text_buffer word = {};
    for (const char *cursor = argument; cursor < sign; cursor++) {
        append_format(&word, "%s%c", *cursor == '"' || *cursor == '\\' ? "\\" : "", *cursor);
    }
    return (rc_input){.path = "--bound",
                      .text = format_string("\"%s\" %s", word.bytes, sign + 1),
                      .lowercase = has_option(cli, OPTION_LOWERCASE)};
}

static const rc_grammar *read_known(const invocation *cli) {
    const rc_input input = get_file_input(cli, get_option(cli, OPTION_KNOWN)->text);
    const rc_format format = rc_format_of_path(input.path);
    if (format && format != RC_FORMAT_CG && format != RC_FORMAT_LEX) {
        exit_with_error(
            "--known takes a categorial lexicon, with lines such as `John : NP`, and %s is none",
            input.path);
    }
    rc_grammar *known = nullptr;
    check_status(rc_grammar_read(cli->context, &input, &known));
    return known;
}

static const rc_rule_class *read_rule_class(const invocation *cli) {
    reject_types(cli, "--family cfg or csg");
    rc_rule_class *const rule_class = ALLOCATE(rc_rule_class, 1);
    *rule_class =
        (rc_rule_class){get_number_option(cli, OPTION_RULES, 0), is_context_sensitive(cli),
                        get_number_option(cli, OPTION_MAX_CONTEXT, RC_UNBOUNDED)};
    return rule_class;
}

void reject_unused_bounds(const invocation *cli, const char *path) {
    exit_with_error("no word that %s bounds occurs in %s; a line of --bounds reads WORD N", path,
                    get_sample_name(cli));
}

/* Symbols are numbered as they are first read, so the operands' words are below `symbol_limit`.
 * The bounds of --bound come last, so they replace those of the files. */
static rc_class read_class_for_symbols(const invocation *cli, rc_symbol symbol_limit) {
    const option_value *const files = get_option(cli, OPTION_BOUNDS);
    const option_value *const arguments = get_option(cli, OPTION_BOUND);
    bound_list bounds = {};
    for (uint32_t index = 0; index < files->texts.count; index++) {
        const rc_input input = get_file_input(cli, files->texts.items[index]);
        if (!append_bounds(cli, &bounds, input, symbol_limit)) {
            reject_unused_bounds(cli, input.path);
        }
    }
    for (uint32_t index = 0; index < arguments->texts.count; index++) {
        append_bounds(cli, &bounds, get_bound_input(cli, arguments->texts.items[index]), RC_NONE);
    }
    return (rc_class){
        .k = get_number_option(cli, OPTION_K, 0),
        .bounds = bounds.items,
        .bound_count = bounds.count,
        .limits_order = has_option(cli, OPTION_MAX_ORDER),
        .max_order = get_number_option(cli, OPTION_MAX_ORDER, 0),
        .known = has_option(cli, OPTION_KNOWN) ? read_known(cli) : nullptr,
        .meanings = read_meanings(cli),
        .rule_class = is_rule_mode(cli) ? read_rule_class(cli) : nullptr,
    };
}

rc_class read_class(const invocation *cli) {
    return read_class_for_symbols(cli, rc_count_symbols(cli->context));
}

rc_class read_unchecked_class(const invocation *cli) {
    return read_class_for_symbols(cli, RC_NONE);
}

void require_positive_example(const invocation *cli, bool has_positive) {
    if (!has_positive && !has_option(cli, OPTION_KNOWN)) {
        exit_with_error("%s has no positive example to learn from", get_sample_name(cli));
    }
}

/* The lexicon is open, so a bound for a word outside the sample is valid, but usually a typo. */
static void print_absent_word(const invocation *cli, rc_symbol word, const bool *is_used) {
    const char *const name = rc_symbol_get_name(cli->context, word);
    suggestion nearest = suggestion_new(name, strlen(name));
    for (rc_symbol other = RC_PHRASE + 1; other < rc_count_symbols(cli->context); other++) {
        if (is_used[other]) {
            suggestion_add_candidate(&nearest, rc_symbol_get_name(cli->context, other));
        }
    }
    print_note("--bound names '%s', which %s lacks%s", name, get_sample_name(cli),
               nearest.name ? format_string("; did you mean '%s'?", nearest.name) : "");
}

const rc_sample *read_sample_and_class(const invocation *cli, rc_class *grammars) {
    const rc_sample *const sample = read_sample_operand(cli, 0);
    *grammars = read_class(cli);
    bool *const is_used = ALLOCATE(bool, rc_count_symbols(cli->context));
    bool has_positive = false;
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        has_positive |= !example->negative;
        for (uint32_t node = 0; node < example->length; node++) {
            is_used[example->nodes[node].symbol] = true;
        }
    }
    require_positive_example(cli, has_positive);
    print_untyped_words(cli, sample, grammars->meanings);
    const size_t file_bound_count =
        grammars->bound_count - get_option(cli, OPTION_BOUND)->texts.count;
    for (size_t index = file_bound_count; index < grammars->bound_count; index++) {
        if (!is_used[grammars->bounds[index].word]) {
            print_absent_word(cli, grammars->bounds[index].word, is_used);
        }
    }
    return sample;
}

static void print_least_bound(const rc_class *grammars, uint32_t min_k, uint32_t k) {
    const char *const scope = grammars->bound_count ? " (for words without a bound)" : "";
    if (grammars->rule_class && min_k == k) {
        print_note("the least number of rules with a hypothesis is %u", k);
    } else if (grammars->rule_class) {
        print_note("%u rules have a hypothesis, and the least number is from %u to %u; --effort "
                   "searches longer",
                   k, min_k, k);
    } else if (min_k == k) {
        print_note("k = %u is the least with a hypothesis%s", k, scope);
    } else {
        print_note("k = %u has a hypothesis, and the least k is from %u to %u%s; --effort searches "
                   "longer",
                   k, min_k, k, scope);
    }
}

bool traces_each_member(const invocation *cli) {
    return has_option(cli, OPTION_TRACE) && !is_typed_mode(cli) && !has_option(cli, OPTION_COUNT) &&
           (has_option(cli, OPTION_ALL) || has_option(cli, OPTION_MINIMAL));
}

bool report_learned(invocation *cli, const rc_sample *sample, rc_class *grammars,
                    const rc_learned *learned) {
    if (learned->stopped) {
        print_note("roughcat: %s", rc_context_error(cli->context)->message);
        extend_limits(cli);
    }
    grammars->k = learned->k;
    if (has_option(cli, OPTION_TRACE) && (learned->conflict || !traces_each_member(cli))) {
        print_trace(cli, sample, grammars, learned->grammar);
    }
    if (learned->conflict) {
        report_conflict(cli, sample, grammars, learned->conflict);
    } else if (!has_option(cli, OPTION_K) && !has_option(cli, OPTION_RULES)) {
        print_least_bound(grammars, learned->min_k, learned->k);
    }
    return !learned->conflict;
}

version_space open_version_space(invocation *cli) {
    rc_class grammars;
    const rc_sample *const sample = read_sample_and_class(cli, &grammars);
    const rc_learn_options options = {.effort = RC_UNBOUNDED,
                                      .seed = get_option(cli, OPTION_SEED)->number};
    rc_learned *learned = nullptr;
    check_status(rc_learn(cli->context, sample, &grammars, &options, &learned));
    if (!report_learned(cli, sample, &grammars, learned)) {
        return (version_space){};
    }
    const rc_level sample_level = rc_sample_get_level(sample);
    const rc_level grammar_level = rc_language_get_level(learned->hypothesis);
    return (version_space){learned->space, learned->hypothesis,
                           sample_level > grammar_level ? sample_level : grammar_level, sample,
                           grammars};
}
