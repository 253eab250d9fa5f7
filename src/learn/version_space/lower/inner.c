/* The inner bound of LA, and the bounds that need no search: the examples themselves, and all trees
 * over their words. */
#include "learn/version_space/lower/bounds.h"

#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/enumeration/extent.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "grammar/finite.h"
#include "grammar/language.h"
#include "learn/version_space/lower/frequency.h"
#include "learn/version_space/version_space.h"
#include "roughcat/algebra.h"
#include "roughcat/parse.h"

static void add_bracket_rules(automaton_builder *builder, rc_level level, rc_state left,
                              rc_state right, rc_state target) {
    for (rc_symbol bracket = RC_FORWARD; bracket <= RC_PHRASE; bracket++) {
        if ((bracket == RC_PHRASE) == (level == RC_LEVEL_P)) {
            builder_add_rule(builder, bracket, (rc_state[]){left, right}, target);
        }
    }
}

/* All trees over the words with `has_word`, by symbol. If `max_words` is not 0 they have at most
 * that many, and state n is for n + 1 words. */
static rc_automaton *build_all_trees(rc_context *context, const bool *has_word, rc_level level,
                                     uint32_t max_words) {
    automaton_builder *const builder = builder_new(context);
    builder_add_state(builder, 0, true);
    for (rc_symbol word = 0; word < rc_count_symbols(context); word++) {
        if (has_word[word] && !rc_symbol_get_arity(context, word)) {
            builder_add_rule(builder, word, nullptr, 0);
        }
    }
    if (!max_words) {
        add_bracket_rules(builder, level, 0, 0, 0);
    }
    for (rc_state whole = 1; whole < max_words; whole++) {
        budget_add_ticks(context, 10 * (size_t)whole);
        builder_add_state(builder, whole, true);
        for (rc_state left = 0; left < whole; left++) {
            add_bracket_rules(builder, level, left, whole - 1 - left, whole);
        }
    }
    return builder_finish(builder);
}

/* The trees of the automaton over the words with `has_word`, within the options' max_words. */
static rc_automaton *restrict_trees(const lower_bound_state *lower_bounds,
                                    const rc_automaton *automaton, const bool *has_word,
                                    uint32_t max_words) {
    rc_context *const context = lower_bounds->context;
    bool *const is_kept = ALLOCATE(get_scratch(context), bool, rc_count_symbols(context));
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        is_kept[automaton->alphabet[index]] = !has_word || has_word[automaton->alphabet[index]];
    }
    rc_automaton *const filter =
        build_all_trees(context, is_kept, lower_bounds->options.level, max_words);
    rc_automaton *const meet = automaton_meet(context, automaton, filter);
    rc_free(filter);
    return meet;
}

rc_automaton *limit_word_count(const lower_bound_state *lower_bounds, rc_automaton *automaton) {
    const uint32_t max_words = lower_bounds->options.max_words;
    rc_extent extent = {.finite = true};
    if (max_words) {
        extent =
            automaton_compute_extent(lower_bounds->context, automaton, lower_bounds->options.level);
    }
    if (extent.finite && extent.longest <= max_words) {
        return automaton;
    }
    if (max_words > RC_SENTENCE_LIMIT) {
        raise_error(lower_bounds->context, RC_TOO_LARGE, "max_words is %u, and the limit is %d",
                    max_words, RC_SENTENCE_LIMIT);
    }
    rc_automaton *const limited = restrict_trees(lower_bounds, automaton, nullptr, max_words);
    rc_free(automaton);
    return limited;
}

/* The examples at the level and the certain trees, without those that `covered` accepts. */
static rc_automaton *build_finite_bound(const lower_bound_state *lower_bounds,
                                        const rc_automaton *covered) {
    rc_context *const context = lower_bounds->context;
    const rc_sample *const sample = lower_bounds->space->sample;
    memory_pool *const temporary = pool_new(context);
    tree_acceptor *const acceptor = acceptor_new(context, covered);
    pool_adopt(temporary, acceptor);
    ARRAY(rc_expression) trees = {};
    for (size_t index = 0; index < sample->count + lower_bounds->certain.count; index++) {
        const rc_expression *const source =
            index < sample->count ? &sample->examples[index]
                                  : &lower_bounds->certain.items[index - sample->count];
        if (source->negative || rc_expression_get_level(source) > lower_bounds->options.level) {
            continue;
        }
        rc_expression *const tree =
            expression_project(context, source, lower_bounds->options.level);
        pool_adopt(temporary, tree);
        const bool accepted = acceptor_accepts(acceptor, tree);
        if (!accepted) {
            PUSH(temporary, trees, *tree);
        }
    }
    rc_automaton *const finite =
        build_sample_automaton(context, &(rc_sample){trees.items, trees.count});
    pool_free(temporary);
    return finite;
}

/* Frees `first`, which is an object. */
static rc_automaton *join_into(rc_context *context, rc_automaton *first,
                               const rc_automaton *second) {
    rc_automaton *const join = automaton_join(context, first, second);
    rc_free(first);
    return join;
}

rc_automaton *build_inner_bound(const lower_bound_state *lower_bounds) {
    rc_context *const context = lower_bounds->context;
    rc_automaton *proved =
        lower_bounds->is_proved_word
            ? restrict_trees(lower_bounds, lower_bounds->outer, lower_bounds->is_proved_word, 0)
            : builder_finish(builder_new(context));
    if (lower_bounds->lemmas) {
        rc_language *const lemmas = language_of_grammar(context, lower_bounds->lemmas);
        proved =
            join_into(context, proved, language_get_automaton(lemmas, lower_bounds->options.level));
        rc_free(lemmas);
    }
    rc_automaton *const finite = build_finite_bound(lower_bounds, proved);
    proved = join_into(context, proved, finite);
    rc_free(finite);
    return limit_word_count(lower_bounds, proved);
}

void compute_trivial_bounds(rc_context *context, const rc_sample *sample, const rc_grammar *known,
                            rc_lower_options options, rc_automaton **inner, rc_automaton **outer) {
    SCOPE(context);
    require_tree_level(context, options.level);
    const lower_bound_state unrefined = {context, &(rc_space){.sample = sample},
                                         .options = options};
    const uint32_t *const frequencies = count_word_frequencies(get_scratch(context), sample);
    bool *const has_word = ALLOCATE(get_scratch(context), bool, rc_count_symbols(context));
    for (rc_symbol word = 0; word < rc_count_symbols(context); word++) {
        has_word[word] = frequencies[word];
    }
    for (uint32_t index = 0; known && index < known->entry_count; index++) {
        has_word[known->entries[index].word] = true;
    }
    rc_automaton *const examples = build_inner_bound(&unrefined);
    *outer = keep_result(context, limit_word_count(&unrefined, build_all_trees(context, has_word,
                                                                               options.level, 0)));
    *inner = keep_result(context, examples);
}
