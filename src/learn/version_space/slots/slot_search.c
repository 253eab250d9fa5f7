/* Extra examples are assumptions of the space's encoding. But its symmetry breaking gives a word
 * with private slots no slot for another token, so a positive example with such a word joins the
 * sample of a new encoding. */
#include "learn/version_space/slots/slot_search.h"

#include "base/call.h"
#include "base/tuning.h"
#include "learn/core/unsat_core.h"

bool can_assume_examples(const slot_encoding *encoding, const rc_sample *extra) {
    bool can_assume = encoding;
    for (size_t index = 0; can_assume && index < extra->count; index++) {
        can_assume = extra->examples[index].negative ||
                     can_encode_positive(encoding, &extra->examples[index]);
    }
    return can_assume;
}

static categorial_space extend_space(memory_pool *pool, const categorial_space *space,
                                     const rc_sample *extra) {
    const rc_sample *const sample = space->space.sample;
    rc_expression *const examples = ALLOCATE(pool, rc_expression, sample->count + extra->count);
    for (size_t index = 0; index < sample->count + extra->count; index++) {
        examples[index] = index < sample->count ? sample->examples[index]
                                                : extra->examples[index - sample->count];
    }
    categorial_space extended = *space;
    extended.space.sample =
        pool_copy(pool, &(rc_sample){examples, sample->count + extra->count}, 1, sizeof(rc_sample));
    return extended;
}

/* Adds the equations of the parser's last derivation, over a term for each entry that it uses. */
static void unify_derivation(memory_pool *temporary, cdcl_solver *solver, const deriver *parser,
                             term *entry_types, id_array *stack) {
    RESERVE(temporary, *stack, parser->nodes.count);
    for (uint32_t index = parser->nodes.count; index-- > 0;) {
        const derived_node node = parser->nodes.items[index];
        if (node.entry != RC_NONE) {
            term *const type = &entry_types[node.entry];
            *type = *type == RC_NONE ? solver_add_variable(solver) : *type;
            PUSH(temporary, *stack, *type);
            continue;
        }
        term *const parts = &stack->items[--stack->count - 1];
        const term result = solver_add_variable(solver);
        const rc_type_kind kind = node.symbol == RC_FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
        solver_equate(solver, TRUE_LITERAL, parts[node.symbol],
                      solver_add_pair(solver, kind, result, parts[1 - node.symbol]));
        parts[0] = result;
    }
    solver_equate(solver, TRUE_LITERAL, POP(*stack), solver_add_constant(solver, RC_SENTENCE));
}

/* A model can have needless entries and merges. This gives the most general grammar for one of its
 * derivations of each positive example, which is a member of OUT(D). */
static decoded_model *generalize_model(memory_pool *temporary, const slot_encoding *encoding,
                                       decoded_model *model, const rc_sample *sample) {
    const rc_grammar *const grammar = model->grammar;
    const rc_grammar *const known = encoding->corpus.grammars.known;
    cdcl_solver *const solver = solver_new(temporary);
    const term *const known_types =
        known ? encode_categorial_types(temporary, solver, known, true) : nullptr;
    term *const entry_types = pool_allocate_none(temporary, grammar->entry_count);
    for (uint32_t index = 0, rank = 0; index < grammar->entry_count; index++) {
        const rc_symbol word = grammar->entries[index].word;
        const uint32_t first_known =
            encoding->corpus.words.items[corpus_find(&encoding->corpus, word)].first_known;
        rank = index && word == grammar->entries[index - 1].word ? rank + 1 : 0;
        entry_types[index] = !known || first_known == RC_NONE
                                 ? RC_NONE
                                 : known_types[known->entries[first_known + rank].type];
    }
    id_array stack = {};
    for (size_t index = 0; index < sample->count; index++) {
        if (!sample->examples[index].negative &&
            derive_expression(get_model_parser(model), &sample->examples[index])) {
            unify_derivation(temporary, solver, model->parser, entry_types, &stack);
        }
    }
    key_value_array entries = {};
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        if (entry_types[index] != RC_NONE) {
            PUSH(temporary, entries, (key_value){grammar->entries[index].word, entry_types[index]});
        }
    }
    return read_entries(temporary, solver, known, known_types, &entries);
}

solver_answer solve_with_slots(rc_context *context, const categorial_space *space,
                               slot_encoding *encoding, const rc_sample *extra,
                               uint64_t conflict_limit, rc_grammar **hypothesis) {
    memory_pool *const temporary = pool_new(context);
    const categorial_space extended = extend_space(temporary, space, extra);
    id_array assumptions = {};
    if (!can_assume_examples(encoding, extra)) {
        encoding = slot_encoding_new(context, &extended, false);
        pool_adopt(temporary, encoding);
    } else {
        for (size_t index = 0; index < extra->count; index++) {
            PUSH(temporary, assumptions, encode_assumption(encoding, &extra->examples[index]));
        }
    }
    const solver_answer result =
        solver_solve(encoding->solver, assumptions.items, assumptions.count, conflict_limit);
    if (result == ANSWER_YES) {
        decoded_model *model = read_slot_model(encoding);
        pool_adopt(temporary, model);
        /* With a pattern, the sample lacks the examples that most entries serve. */
        if (!space->pattern) {
            model = generalize_model(temporary, encoding, model, extended.space.sample);
            pool_adopt(temporary, model);
        }
        *hypothesis = model->grammar;
        pool_adopt(get_scratch(context), *hypothesis);
    }
    pool_free(temporary);
    return result;
}

void extract_slot_core(const categorial_space *space, const rc_sample *extra, memory_pool *pool,
                       id_array *examples) {
    rc_context *const context = pool_get_context(pool);
    memory_pool *const temporary = pool_new(context);
    const categorial_space extended = extend_space(temporary, space, extra);
    slot_encoding *const encoding = slot_encoding_new(context, &extended, true);
    pool_adopt(temporary, encoding);
    const corpus *const text = &encoding->corpus;
    id_array guards = {};
    for (uint32_t index = 0; index < encoding->example_guards.count; index++) {
        const uint32_t example = index < text->positives.count
                                     ? text->positives.items[index]
                                     : text->negatives.items[index - text->positives.count];
        if (example < space->space.sample->count) {
            PUSH(pool, *examples, example);
            PUSH(temporary, guards, encoding->example_guards.items[index]);
        } else {
            ADD_CLAUSE(encoding->solver, encoding->example_guards.items[index]);
        }
    }
    extract_core(context, encoding->solver, guards.items, examples, UNLIMITED_CONFLICTS,
                 SLOT_CORE_CONFLICT_LIMIT);
    pool_free(temporary);
}
