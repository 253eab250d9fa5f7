/* The modes of `learn` that print one grammar: a hypothesis, GF(D), or the corpus learner's. */
#include "cli/class.h"
#include "cli/conflicts.h"
#include "cli/input.h"
#include "cli/learn_modes.h"
#include "cli/results.h"
#include "cli/typed.h"
#include "roughcat/rigid.h"

/* A grammar is degenerate if it has at least this many words, and at least this percentage of its
 * functor types take only S. Rare words may keep other arguments even in such a grammar. */
constexpr int MIN_DEGENERATE_WORDS = 8;
constexpr int MIN_DEGENERATE_PERCENTAGE = 75;

exit_status learn_general_form(invocation *cli) {
    reject_types(cli, "--general-form");
    rc_class grammars;
    const rc_sample *const sample = read_sample_and_class(cli, &grammars);
    rc_language *general_form = nullptr;
    check_status(rc_build_general_form(cli->context, sample, grammars.rule_class, &general_form));
    if (rc_sample_get_level(sample) == RC_LEVEL_STRING) {
        print_note(
            "each bracketing has a general form; in this one, open brackets branch to the right");
    }
    if (is_context_sensitive(cli)) {
        print_note("each order of steps has general forms; this is the leftmost, with the widest "
                   "contexts");
    }
    emit_language(cli, general_form);
    return EXIT_YES;
}

exit_status learn_optimal(invocation *cli) {
    reject_types(cli, "--method optimal");
    const uint32_t min_evidence =
        get_number_option(cli, OPTION_MIN_EVIDENCE, RC_DEFAULT_MIN_EVIDENCE);
    if (min_evidence > 100) {
        exit_with_error("--min-evidence is in per cent, from 0 to 100");
    }
    const rc_sample *const sample = read_sample_and_class(cli, &(rc_class){});
    rc_optimal learned = {};
    check_status(rc_optimal_grammar(cli->context, sample, min_evidence, &learned));
    if (learned.grammar) {
        emit_grammar(cli, learned.grammar);
        return EXIT_YES;
    }
    print_note("No grammar fits: negative examples exclude every reading of a positive one.");
    const rc_sample conflict = {(rc_expression[]){*learned.positive, *learned.negative}, 2};
    print_examples(cli, &conflict);
    emit_conflict_json(cli, &conflict, json_array());
    return EXIT_NO;
}

static void emit_learned_json(invocation *cli, const rc_learned *learned) {
    const rc_format format = get_output_format(cli) ? get_output_format(cli)
                                                    : rc_language_get_format(learned->hypothesis);
    const rc_text *const text = format_language(cli, learned->hypothesis, format);
    json_t *const least_range =
        has_option(cli, OPTION_K) || has_option(cli, OPTION_RULES)
            ? json_null()
            : json_pack("[I, I]", (json_int_t)learned->min_k, (json_int_t)learned->k);
    emit_json(cli, json_pack("{s:s, s:s%, s:I, s:o}", "format", rc_format_get_name(format), "text",
                             text->bytes, text->length, learned->grammar ? "k" : "rules",
                             (json_int_t)learned->k, learned->grammar ? "least_k" : "least_rules",
                             least_range));
}

static bool is_functor(rc_type_node type) {
    return type.kind == RC_TYPE_FORWARD || type.kind == RC_TYPE_BACKWARD;
}

static void warn_if_degenerate(const rc_grammar *grammar) {
    uint32_t word_count = 0;
    uint64_t functor_count = 0;
    uint64_t only_s_count = 0;
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const rc_entry entry = grammar->entries[index];
        word_count += !index || entry.word != grammar->entries[index - 1].word;
        rc_type_node type = grammar->types[entry.type];
        if (is_functor(type)) {
            while (is_functor(type) && type.argument == RC_PRINCIPAL_TYPE) {
                type = grammar->types[type.result];
            }
            functor_count++;
            only_s_count += !is_functor(type);
        }
    }
    if (word_count >= MIN_DEGENERATE_WORDS && only_s_count &&
        100 * only_s_count >= MIN_DEGENERATE_PERCENTAGE * functor_count) {
        print_note("%s argument in this grammar is S, so it says little about kinds of phrases; "
                   "for a corpus, use --method optimal",
                   only_s_count == functor_count ? "every" : "nearly every");
    }
}

/* Whether an option is checked against the examples, or its output cites them. */
static bool needs_sample(const invocation *cli) {
    return has_option(cli, OPTION_BOUND) || has_option(cli, OPTION_BOUNDS) ||
           has_option(cli, OPTION_KNOWN) || has_option(cli, OPTION_TRACE) || is_typed_mode(cli) ||
           is_rule_mode(cli);
}

exit_status learn_one(invocation *cli) {
    const uint32_t method = get_number_option(cli, OPTION_METHOD, METHOD_SEARCH);
    const rc_learn_options options = {
        .effort = get_number_option(cli, OPTION_EFFORT, 0),
        .seed = get_option(cli, OPTION_SEED)->number,
        .method = method ? RC_KAPUR_INCLUSION + method - METHOD_FIRST_ENUMERATING : RC_SEARCH,
    };
    rc_class grammars;
    const rc_sample *sample = nullptr;
    rc_learned *learned = nullptr;
    if (needs_sample(cli) || method != METHOD_SEARCH) {
        sample = read_sample_and_class(cli, &grammars);
        check_status(rc_learn(cli->context, sample, &grammars, &options, &learned));
    } else {
        const rc_input input = get_expression_input(cli, 0);
        grammars = read_class(cli);
        check_status(rc_learn_from_input(cli->context, &input, &grammars, &options, &learned));
        check_format_options(cli);
        require_positive_example(cli, !learned->grammar || learned->grammar->entry_count);
    }
    if (!report_learned(cli, sample, &grammars, learned)) {
        return EXIT_NO;
    }
    if (has_option(cli, OPTION_JSON) && !rc_format_is_picture(get_output_format(cli))) {
        emit_learned_json(cli, learned);
    } else {
        emit_language(cli, learned->hypothesis);
    }
    if (learned->grammar && !is_typed_mode(cli)) {
        warn_if_degenerate(learned->grammar);
    }
    return learned->stopped ? EXIT_UNKNOWN : EXIT_YES;
}
