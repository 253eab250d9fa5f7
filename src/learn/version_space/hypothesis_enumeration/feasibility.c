/* Assumes an instance of the partial grammar in the token encoding, and solves with a limit on
 * conflicts. */
#include "learn/version_space/hypothesis_enumeration/feasibility.h"

#include "base/call.h"
#include "base/tuning.h"
#include "learn/categorial/search/state.h"

/* A condition: the word has these types, each in a slot of its own. */
static literal require_distinct_types(categorial_search *encoder, rc_symbol word, id_array types) {
    cdcl_solver *const solver = search_get_solver(encoder);
    const literal guard = solver_add_flag(solver);
    slot_set *const set = get_word_slots(encoder, word);
    for (uint32_t index = 0; index < types.count; index++) {
        const slot_choice assignment = slots_assign_token(solver, set, guard, types.items[index]);
        for (uint32_t distance = 1; !set->unbounded && distance <= index; distance++) {
            const slot_choice other = set->tokens.items[set->tokens.count - 1 - distance];
            for (uint32_t slot = 0; slot < other.options; slot++) {
                ADD_CLAUSE(solver, negate_literal(get_option_literal(assignment.choice, slot)),
                           negate_literal(get_option_literal(other.choice, slot)));
            }
        }
    }
    return guard;
}

bool is_infeasible(feasibility_checker *checker, const rc_grammar *partial) {
    if (!checker->encoder || checker->queried_entry_count > FEASIBILITY_RESET_ENTRIES) {
        rc_free(checker->encoder);
        checker->encoder = search_of_space(checker->pool, checker->space);
        checker->queried_entry_count = 0;
    }
    checker->queried_entry_count += partial->entry_count;
    memory_pool *const pool = pool_new(pool_get_context(checker->pool));
    const term *const terms =
        encode_categorial_types(pool, search_get_solver(checker->encoder), partial, false);
    id_array conditions = {};
    id_array types = {};
    for (uint32_t index = 0; index < partial->entry_count; index++) {
        const rc_entry entry = partial->entries[index];
        PUSH(pool, types, terms[entry.type]);
        if (index + 1 == partial->entry_count || partial->entries[index + 1].word != entry.word) {
            PUSH(pool, conditions, require_distinct_types(checker->encoder, entry.word, types));
            types.count = 0;
        }
    }
    const solver_answer outcome =
        search_solve(checker->encoder, conditions.items, conditions.count, FEASIBILITY_CONFLICTS);
    while (conditions.count) {
        search_drop(checker->encoder, POP(conditions));
    }
    pool_free(pool);
    return outcome == ANSWER_NO;
}
