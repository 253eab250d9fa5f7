/* Scores candidate merges. Unifying two types of a word yields equations between variables and
 * types. The evidence for an equation is the share of the variable's entries that it would merge
 * with other entries.
 *
 * Many nouns occur both after a determiner and alone, so that share alone would identify nouns with
 * noun phrases, and eventually every category with S. Such categories are nested: one is the
 * argument of words whose result is the other. Nesting lowers the evidence.
 *
 * The constants were chosen on splits of the English sample of the Parallel Meaning Bank. */
#include "learn/optimal/evidence.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/interner.h"
#include "base/tuning.h"

#include <math.h>
#include <stdlib.h>

/* How often a type is an argument or the last result of an entry. */
typedef struct usage {
    uint32_t entries;
    uint32_t tokens;
} usage;

typedef struct scorer {
    entry_counts *table;
    memory_pool *memory;
    usage *uses;
    term *representatives; /* of the classes during a merge; otherwise each term itself */
    int32_t *balance; /* occurrences in one type minus those in the other; zero between proposals */
    uint32_t use_count;         /* in tokens, of all types */
    pair_map nestings;          /* for two types: the tokens in which one is built from the other */
    uint32_t *first_equation;   /* for each variable */
    pair_map equations;         /* those beyond EVIDENCE_CHAIN_LENGTH */
    interner refusals;          /* sets of equations */
    ARRAY(proposal) candidates; /* grouped by entry */
    proposals result;
} scorer;

static bool is_functor_term(const scorer *state, term type) {
    return term_is_functor(&state->table->types.terms.items[type]);
}

static void count_use(scorer *state, term type, uint32_t tokens) {
    state->uses[type].entries++;
    state->uses[type].tokens += tokens;
    state->use_count += tokens;
}

static void count_uses(scorer *state, counted_type entry) {
    const term_node *const terms = state->table->types.terms.items;
    term result = entry.type;
    while (is_functor_term(state, result)) {
        result = terms[result].result;
    }
    count_use(state, result, entry.tokens);
    for (term type = entry.type; type != result; type = terms[type].result) {
        const term argument = terms[type].argument;
        count_use(state, argument, entry.tokens);
        uint32_t *const tokens =
            map_get_or_insert(&state->nestings, argument < result ? argument : result,
                              argument < result ? result : argument);
        *tokens = (*tokens == RC_NONE ? 0 : *tokens) + entry.tokens;
    }
}

static bool is_variable(const scorer *state, term type) {
    return state->table->types.terms.items[type].kind == RC_TYPE_VARIABLE;
}

/* The equation binds the variable, or the rarer of two variables. */
static equation orient_equation(const scorer *state, term first, term second) {
    const uint64_t first_size = (uint64_t)state->uses[first].entries << 32 | ~first;
    const uint64_t second_size = (uint64_t)state->uses[second].entries << 32 | ~second;
    const bool swapped =
        !is_variable(state, first) || (is_variable(state, second) && second_size < first_size);
    return (equation){.variable = swapped ? second : first, .value = swapped ? first : second};
}

/* Most variables have few equations. A short linked list for each avoids the cache misses of a hash
 * table with millions of entries. */
static uint32_t *find_equation(scorer *state, equation key) {
    uint32_t *link = &state->first_equation[key.variable];
    for (uint32_t length = 0; length < EVIDENCE_CHAIN_LENGTH; length++) {
        if (*link == RC_NONE || state->result.equations.items[*link].value == key.value) {
            return link;
        }
        link = &state->result.equations.items[*link].next;
    }
    return map_get_or_insert(&state->equations, key.variable, key.value);
}

static void add_required_equation(scorer *state, equation required) {
    proposals *const result = &state->result;
    RESERVE(state->table->pool, result->equations, 1);
    uint32_t *const id = find_equation(state, required);
    if (*id == RC_NONE) {
        *id = result->equations.count;
        required.next = RC_NONE;
        PUSH(state->table->pool, result->equations, required);
    }
    PUSH(state->table->pool, result->equation_ids, *id);
}

/* Appends the equations of a merge to `equation_ids`; none if the types do not unify.
 *
 * The representative of a class is the member that is not bound, which need not be its root.
 * Otherwise a rare variable that is equated with two frequent ones would hide their equation. */
static proposal try_merge(scorer *state, term_pair pair) {
    unifier *const types = &state->table->types;
    proposal candidate = {.types = pair, .first_equation = state->result.equation_ids.count};
    const unifier_mark before = unifier_get_mark(types);
    const uint32_t end = unify(types, pair.first, pair.second) ? types->trail.count : 0;
    /* Undoing restores the kinds of the terms, and does not overwrite the trail's items. */
    unifier_undo(types, before);
    const merge *const joins = types->trail.items;
    for (uint32_t index = before.merges; index < end; index++) {
        const term root = joins[index].root.parent;
        const equation required = orient_equation(
            state, state->representatives[joins[index].joined], state->representatives[root]);
        state->representatives[root] = required.value;
        if (is_variable(state, required.variable)) {
            add_required_equation(state, required);
        }
    }
    for (uint32_t index = before.merges; index < end; index++) {
        state->representatives[joins[index].root.parent] = joins[index].root.parent;
    }
    candidate.equation_count = state->result.equation_ids.count - candidate.first_equation;
    return candidate;
}

static bool is_refused(const scorer *state, proposal candidate) {
    const uint32_t *const needs = state->result.equation_ids.items + candidate.first_equation;
    for (uint32_t index = 0; index < candidate.equation_count; index++) {
        if (interner_find(&state->refusals, needs + index, sizeof *needs) != RC_NONE) {
            return true;
        }
    }
    return interner_find(&state->refusals, needs, candidate.equation_count * sizeof *needs) !=
           RC_NONE;
}

/* Adds to the balance of each argument of the type, and of its last result. */
static void update_balances(scorer *state, term type, int32_t weight) {
    const term_node *const terms = state->table->types.terms.items;
    size_t position_count = 1;
    for (; is_functor_term(state, type); type = terms[type].result, position_count++) {
        state->balance[terms[type].argument] += weight;
    }
    state->balance[type] += weight;
    budget_add_ticks(pool_get_context(state->memory), position_count);
}

/* The support that an entry gives to its own type. It is lower if the entry has few tokens,
 * absolutely or relative to the word's most frequent entry, since it may be noise. */
static float compute_support(counted_type entry, counted_type most_frequent) {
    const float tokens = (float)entry.tokens;
    return tokens / (tokens + 1) * sqrtf(tokens / (float)most_frequent.tokens);
}

static void propose_merge(scorer *state, counted_type entry, counted_type partner,
                          counted_type most_frequent) {
    const proposal candidate = try_merge(state, (term_pair){entry.type, partner.type});
    if (!candidate.equation_count || (state->refusals.keys.count && is_refused(state, candidate))) {
        state->result.equation_ids.count = candidate.first_equation;
        return;
    }
    update_balances(state, entry.type, 1);
    update_balances(state, partner.type, -1);
    for (uint32_t index = candidate.first_equation; index < state->result.equation_ids.count;
         index++) {
        equation *const required =
            &state->result.equations.items[state->result.equation_ids.items[index]];
        const bool in_entry = state->balance[required->variable] > 0;
        required->support += compute_support(in_entry ? partner : entry, most_frequent) /
                             (float)candidate.equation_count;
    }
    update_balances(state, entry.type, -1);
    update_balances(state, partner.type, 1);
    PUSH(state->memory, state->candidates, candidate);
}

/* For each type, a number that it shares with those that have the same slashes. */
static uint32_t *find_shapes(const scorer *state) {
    const unifier *const types = &state->table->types;
    uint32_t *const shapes = ALLOCATE(state->memory, uint32_t, types->terms.count);
    pair_map shape_ids = {.pool = state->memory};
    for (term type = 0; type < types->terms.count; type++) {
        const term_node node = types->terms.items[type];
        if (is_functor_term(state, type)) {
            const uint32_t slash = node.kind == RC_TYPE_FORWARD;
            uint32_t *const shape = map_get_or_insert(&shape_ids, shapes[node.result],
                                                      2 * shapes[node.argument] + slash);
            *shape = *shape == RC_NONE ? (uint32_t)shape_ids.count : *shape;
            shapes[type] = *shape;
        }
    }
    return shapes;
}

/* The number of pairs of entries of one word, if an entry has at most `max_partners` partners. */
static uint64_t count_pairs(const entry_counts *table, uint32_t max_partners) {
    uint64_t count = 0;
    for (uint32_t index = 0, first = 0; index < table->entries.count; index++) {
        first =
            table->entries.items[index].word == table->entries.items[first].word ? first : index;
        count += index - first < max_partners ? index - first : max_partners;
    }
    return count;
}

/* The greatest number of partners for each entry that BOUNDED_PAIRS allows, by bisection. */
static uint32_t find_max_partners(const entry_counts *table) {
    uint64_t max_pairs = MERGE_BASE_PAIRS;
    for (uint32_t index = 0; index < table->entries.count; index++) {
        max_pairs += (uint64_t)MERGE_PAIRS_PER_TOKEN * table->entries.items[index].tokens;
    }
    uint32_t low = 1;
    for (uint32_t high = table->entries.count; low + 1 < high;) {
        const uint32_t middle = low + (high - low) / 2;
        *(count_pairs(table, middle) <= max_pairs ? &low : &high) = middle;
    }
    return low;
}

/* Pairs each entry with more frequent entries of its word and shape, which form a linked list. */
static void propose_pairs(scorer *state, pair_selection scope) {
    const entry_counts *const table = state->table;
    const counted_type *const entries = table->entries.items;
    const uint32_t *const shapes = scope == SAME_SHAPES ? find_shapes(state) : nullptr;
    uint32_t *const chains = pool_allocate_none(state->memory, table->types.terms.count);
    uint32_t *const next = pool_allocate_none(state->memory, table->entries.count);
    const uint32_t max_partners = scope == BOUNDED_PAIRS ? find_max_partners(table) : UINT32_MAX;
    for (uint32_t index = 0; index < table->entries.count; index++) {
        uint32_t *link = &chains[shapes ? shapes[entries[index].type] : 0];
        if (*link != RC_NONE && entries[*link].word != entries[index].word) {
            *link = RC_NONE;
        }
        uint32_t partner_count = 0;
        for (const uint32_t first = *link; *link != RC_NONE; link = &next[*link], partner_count++) {
            propose_merge(state, entries[index], entries[*link], entries[first]);
        }
        const uint32_t max_rank = entries[index].tokens > 1 ? MERGE_PARTNERS : MERGE_RARE_PARTNERS;
        if (partner_count < (scope >= BOUNDED_PAIRS ? max_partners : max_rank)) {
            *link = index;
        }
    }
}

static float compute_evidence(const scorer *state, equation candidate) {
    const usage variable_usage = state->uses[candidate.variable];
    const bool ordered = candidate.variable < candidate.value;
    const uint32_t nested =
        map_get(&state->nestings, ordered ? candidate.variable : candidate.value,
                ordered ? candidate.value : candidate.variable);
    const float nesting =
        nested == RC_NONE ? 0 : (float)nested / ((float)variable_usage.tokens + TOKEN_SMOOTHING);
    const float share = candidate.support / ((float)variable_usage.entries + ENTRY_SMOOTHING);
    const bool established =
        variable_usage.tokens >= FREQUENT_MIN_TOKENS &&
        (float)variable_usage.tokens > FREQUENT_MIN_SHARE * (float)state->use_count;
    const bool distinct = nesting > NESTING_THRESHOLD || !is_variable(state, candidate.value);
    if (established && share < (distinct ? DISTINCT_MERGE_SHARE : FREQUENT_MERGE_SHARE)) {
        return 0;
    }
    return share / (1 + NESTING_WEIGHT * nesting);
}

static int compare_by_evidence(const void *first, const void *second) {
    const proposal *const left = first;
    const proposal *const right = second;
    if (left->evidence != right->evidence) {
        return left->evidence > right->evidence ? -1 : 1;
    }
    return (left->first_equation > right->first_equation) -
           (left->first_equation < right->first_equation);
}

static void select_best_proposals(scorer *state) {
    proposals *const result = &state->result;
    for (uint32_t index = 0; index < result->equations.count; index++) {
        result->equations.items[index].evidence =
            compute_evidence(state, result->equations.items[index]);
    }
    for (uint32_t index = 0; index < state->candidates.count; index++) {
        proposal next = state->candidates.items[index];
        next.evidence = 1;
        for (uint32_t need = next.first_equation; need < next.first_equation + next.equation_count;
             need++) {
            const float evidence =
                result->equations.items[result->equation_ids.items[need]].evidence;
            next.evidence = evidence < next.evidence ? evidence : next.evidence;
        }
        if (!result->best.count || LAST(result->best).types.first != next.types.first) {
            PUSH(state->table->pool, result->best, next);
        } else if (next.evidence > LAST(result->best).evidence) {
            LAST(result->best) = next;
        }
    }
    if (result->best.count) {
        qsort(result->best.items, result->best.count, sizeof(proposal), compare_by_evidence);
    }
}

proposals propose_merges(entry_counts *table, pair_selection scope) {
    memory_pool *const temporary = pool_new(pool_get_context(table->pool));
    scorer state = {.table = table, .memory = temporary};
    state.nestings.pool = state.equations.pool = state.refusals.pool = temporary;
    state.uses = ALLOCATE(temporary, usage, table->types.terms.count);
    state.balance = ALLOCATE(temporary, int32_t, table->types.terms.count);
    state.first_equation = pool_allocate_none(temporary, table->types.terms.count);
    state.representatives = ALLOCATE(temporary, term, table->types.terms.count);
    for (term type = 0; type < table->types.terms.count; type++) {
        state.representatives[type] = type;
    }
    for (uint32_t index = 0; index < table->entries.count; index++) {
        count_uses(&state, table->entries.items[index]);
    }
    for (uint32_t index = 0; index < table->rejected_merges.count; index++) {
        const proposal tried = try_merge(&state, table->rejected_merges.items[index]);
        if (tried.equation_count) {
            intern_bytes(&state.refusals, state.result.equation_ids.items + tried.first_equation,
                         tried.equation_count * sizeof(uint32_t));
        }
    }
    propose_pairs(&state, scope);
    select_best_proposals(&state);
    budget_add_ticks(pool_get_context(temporary), 16 * (size_t)state.candidates.count);
    pool_free(temporary);
    return state.result;
}
