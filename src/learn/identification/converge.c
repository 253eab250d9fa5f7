/* One random text of a target, followed by the online learner and by LA and UA (Proposition 5.1).
 *
 * LA and UA are measured on fixed queries, which works for every kind of input. Both only tighten,
 * so a query is repeated until it is decided, but not while its last witness still fits the
 * text. For structures, once the queries are all certain, LA itself is compared
 * with the target; a member that it lacks becomes one more query, which is not counted. */
#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "base/tuning.h"
#include "grammar/semantics/types.h"
#include "learn/core/deriver.h"
#include "learn/core/space.h"
#include "learn/identification/online.h"
#include "learn/identification/sentence_sampler.h"
#include "learn/identification/target.h"
#include "learn/version_space/version_space.h"

static const rc_level LEVELS[] = {RC_LEVEL_F, RC_LEVEL_P, RC_LEVEL_STRING, RC_LEVEL_STRING};

/* A positive probe is open until it is certain, and a negative probe until it is impossible. */
typedef struct query {
    rc_expression constraint; /* the probe with the opposite sign */
    bool counted;
    uint32_t witness; /* a hypothesis that fits `constraint`, or RC_NONE */
} query;

typedef struct simulation {
    rc_context *context;
    memory_pool *pool;
    const rc_target *target;
    rc_convergence_options options;
    rc_class grammars;
    deriver *parser;
    const rc_symbol *semantic_types; /* of each category, if examples are written with them */
    rc_online *learner;
    example_set *inputs; /* all that was drawn, as the learner's input */
    example_set *text;
    ARRAY(rc_expression) probes;
    ARRAY(query) open;
    ARRAY(hypothesis_tester) witnesses; /* with a NULL language once refuted */
    rc_convergence_step step;
    bool converged;
} simulation;

/* ---- The learner's input ---- */

/* The type of a category forgets its directions. Its atoms are t, and a1, a2 and so on. */
static const rc_symbol *derive_semantic_types(const simulation *state) {
    const rc_grammar *const grammar = state->target->grammar;
    rc_symbol *const types = ALLOCATE(state->pool, rc_symbol, grammar->type_count);
    buffer name = {.pool = state->pool};
    for (uint32_t type = 0, atoms = 0; type < grammar->type_count; type++, name.length = 0) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node)) {
            put_format(&name, "<%s,%s>", rc_symbol_get_name(state->context, types[node.argument]),
                       rc_symbol_get_name(state->context, types[node.result]));
        } else if (type == RC_PRINCIPAL_TYPE) {
            put_char(&name, 't');
        } else {
            put_format(&name, "a%u", ++atoms);
        }
        require_writable_type(state->context, name.length);
        types[type] = semantic_type_intern(state->context, name.bytes, name.length);
    }
    return types;
}

static rc_expression convert_to_input(simulation *state, const rc_expression *sentence) {
    rc_expression annotated = *sentence;
    if (state->semantic_types) {
        uint32_t word = rc_expression_count_words(sentence);
        rc_symbol *const types = ALLOCATE(state->pool, rc_symbol, word);
        derive_expression(state->parser, sentence);
        for (uint32_t index = 0; index < state->parser->nodes.count; index++) {
            const uint32_t entry = state->parser->nodes.items[index].entry;
            if (entry != RC_NONE) {
                types[--word] = state->semantic_types[state->target->grammar->entries[entry].type];
            }
        }
        annotated.semantic_types = types;
    }
    const uint32_t example_index =
        add_projection(state->inputs, &annotated, LEVELS[state->options.kind]);
    return state->inputs->examples.items[example_index];
}

/* ---- The queries ---- */

static void add_query(simulation *state, rc_expression expression, bool member, bool counted) {
    expression.negative = member;
    PUSH(state->pool, state->open, (query){expression, counted, RC_NONE});
}

/* Replaces one word of `probe`, and adds a negative probe if the target lacks the new string. */
static bool add_negative_probe(simulation *state, rc_expression probe, uint64_t *seed) {
    const rc_grammar *const grammar = state->target->grammar;
    const rc_entry entry = grammar->entries[random_below(seed, grammar->entry_count)];
    const uint32_t words = rc_expression_count_words(&probe);
    const uint32_t replaced = random_below(seed, words);
    rc_node *const nodes = pool_copy(state->pool, probe.nodes, probe.length, sizeof *nodes);
    for (uint32_t index = 0, word = 0; index < probe.length; index++) {
        if (!nodes[index].parts && word++ == replaced) {
            nodes[index].symbol = entry.word;
        }
    }
    probe.nodes = nodes;
    if (probe.semantic_types) {
        rc_symbol *const types = pool_copy(state->pool, probe.semantic_types, words, sizeof *types);
        types[replaced] = state->semantic_types[entry.type];
        probe.semantic_types = types;
    }
    rc_expression *const string = expression_project(state->context, &probe, RC_LEVEL_STRING);
    const bool outside = !deriver_accepts(state->parser, string);
    if (outside) {
        add_query(state, probe, false, true);
    }
    return outside;
}

static void choose_queries(simulation *state, sentence_sampler *sampler,
                           rc_convergence *convergence) {
    uint64_t seed = state->options.seed;
    example_set *const probes = example_set_new(state->pool);
    for (size_t index = 0; index < sampler->cover->count; index++) {
        add_example(probes, &sampler->cover->examples[index]);
    }
    for (uint32_t drawn = 0; drawn < POSITIVE_PROBES; drawn++) {
        add_example(probes, sample_sentence(sampler, &seed));
    }
    for (; convergence->probes < probes->sample.count; convergence->probes++) {
        const rc_expression probe =
            convert_to_input(state, &probes->sample.examples[convergence->probes]);
        PUSH(state->pool, state->probes, probe);
        add_query(state, probe, true, true);
    }
    for (uint32_t index = 0; index < MAX_NEGATIVE_PROBES && index < convergence->probes; index++) {
        convergence->negative_probes +=
            add_negative_probe(state, state->probes.items[convergence->probes - 1 - index], &seed);
    }
}

/* Whether some hypothesis fits `constraint`. The latest witnesses are tried before a search. */
static bool is_query_open(simulation *state, const rc_space *space, void *searcher,
                          query *pending) {
    if (pending->witness != RC_NONE && state->witnesses.items[pending->witness].language) {
        return true;
    }
    for (uint32_t age = 1; age <= CONVERGENCE_CACHE_SIZE && age <= state->witnesses.count; age++) {
        pending->witness = state->witnesses.count - age;
        hypothesis_tester *const witness = &state->witnesses.items[pending->witness];
        if (witness->language && hypothesis_generates(space, witness, &pending->constraint) !=
                                     pending->constraint.negative) {
            return true;
        }
    }
    rc_language *const hypothesis =
        find_hypothesis(space, searcher, &(rc_sample){&pending->constraint, 1});
    if (hypothesis) {
        pool_adopt(state->pool, hypothesis);
        pending->witness = state->witnesses.count;
        PUSH(state->pool, state->witnesses, (hypothesis_tester){.language = hypothesis});
    }
    return hypothesis;
}

/* Returns whether a positive probe is still open. */
static bool update_queries(simulation *state, const rc_expression *example) {
    rc_space *const space =
        space_new(state->context, &state->text->sample, &state->grammars, state->target->grammar);
    void *const searcher = space->methods->open(state->context, space);
    for (uint32_t index = 0; index < state->witnesses.count; index++) {
        hypothesis_tester *const hypothesis = &state->witnesses.items[index];
        if (hypothesis->language && !hypothesis_generates(space, hypothesis, example)) {
            rc_free(hypothesis->language);
            hypothesis->language = nullptr;
        }
    }
    bool uncertain = false;
    uint32_t open_count = 0;
    for (uint32_t index = 0; index < state->open.count; index++) {
        query *const pending = &state->open.items[index];
        if (is_query_open(state, space, searcher, pending)) {
            uncertain |= pending->constraint.negative;
            state->open.items[open_count++] = *pending;
        } else if (pending->counted) {
            state->step.certain += pending->constraint.negative;
            state->step.impossible += !pending->constraint.negative;
        }
    }
    state->open.count = open_count;
    return uncertain;
}

/* ---- The text ---- */

static void update_learner(simulation *state, const rc_expression *example) {
    const rc_online_update update = online_add(state->learner, example);
    if (update.conflict) {
        raise_error(state->context, RC_BAD_ARGUMENT,
                    "the meanings do not fit the grammar's sentences");
    }
    state->step.changed = update.changed;
    state->step.generated = update.changed ? 0 : state->step.generated;
    for (uint32_t index = 0; update.changed && index < state->probes.count; index++) {
        state->step.generated += online_generates(state->learner, &state->probes.items[index]);
    }
}

static bool is_lower_equal_to_target(simulation *state) {
    const rc_level level = LEVELS[state->options.kind];
    if (level == RC_LEVEL_STRING) {
        return true;
    }
    const rc_expression *const member = find_difference(
        state->context, state->target, level,
        compute_target_lower(state->context, state->target, &state->text->sample, level));
    if (member) {
        pool_adopt(state->pool, member);
        add_query(state, *member, true, false);
    }
    return !member;
}

/* Fails with RC_TOO_LARGE past the effort, which ends only this text. */
static void process_example(simulation *state, const rc_expression *example) {
    SCOPE(state->context);
    const int64_t effort =
        state->options.effort ? state->options.effort : CONVERGENCE_DEFAULT_EFFORT;
    budget_limit_ticks(state->context, effort * TICKS_PER_EFFORT);
    update_learner(state, example);
    budget_limit_ticks(state->context, effort * TICKS_PER_EFFORT);
    const size_t old_count = state->text->sample.count;
    state->converged = add_example(state->text, example) == old_count &&
                       !update_queries(state, example) && is_lower_equal_to_target(state);
}

static void process_text(simulation *state, sentence_sampler *sampler,
                         rc_convergence *convergence) {
    uint64_t seed = hash_step(state->options.seed, (uint64_t)state->options.text + 1);
    ARRAY(rc_convergence_step) steps = {};
    convergence->end = RC_TEXT_ENDED;
    while (convergence->end == RC_TEXT_ENDED && steps.count < state->options.examples) {
        report_progress(state->context, "text %u, example %u: %u of %u probes are certain",
                        state->options.text + 1, steps.count + 1, state->step.certain,
                        convergence->probes);
        state->step.example = convert_to_input(state, sample_sentence(sampler, &seed));
        const rc_status status = TRY(state->context, process_example(state, &state->step.example));
        if (status == RC_TOO_LARGE) {
            convergence->end = RC_EFFORT_EXCEEDED;
            break;
        }
        check_status(state->context, status);
        PUSH(get_pool(convergence), steps, state->step);
        convergence->end = state->converged ? RC_CONVERGED : RC_TEXT_ENDED;
    }
    convergence->steps = steps.items;
    convergence->step_count = steps.count;
}

rc_convergence *measure_convergence(rc_context *context, const rc_target *target,
                                    const rc_convergence_options *options) {
    SCOPE(context);
    if (!target->grammar || target->level != RC_LEVEL_F) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "texts are drawn from f-structures of a class's language");
    }
    memory_pool *const pool = get_scratch(context);
    sentence_sampler *const sampler =
        sentence_sampler_new(pool, target->grammar, options->max_words);
    if (sampler->min_words > sampler->max_words) {
        raise_error(context, RC_BAD_ARGUMENT, "there is no text: no member has %u words or fewer",
                    sampler->max_words);
    }
    rc_convergence *const convergence = NEW_OBJECT(context, rc_convergence);
    convergence->max_words = sampler->max_words;
    simulation state = {context,
                        pool,
                        target,
                        *options,
                        target->grammars,
                        deriver_new(context, target->grammar),
                        .inputs = example_set_new(get_pool(convergence)),
                        .text = example_set_new(pool)};
    if (options->kind == RC_INPUT_TYPES) {
        state.grammars.meanings = options->meanings;
        state.semantic_types = options->meanings ? nullptr : derive_semantic_types(&state);
    }
    state.learner = online_new(context, &state.grammars, CONVERGENCE_PSI_EFFORT);
    choose_queries(&state, sampler, convergence);
    process_text(&state, sampler, convergence);
    return keep_result(context, convergence);
}
