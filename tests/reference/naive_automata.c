/* Bottom-up runs, and inclusion by the subset construction on both automata. */
#include "reference/naive_automata.h"

#include "base/array.h"
#include "base/call.h"

constexpr int MAX_ARITY = 16;

static uint64_t compute_targets(const rc_automaton *automaton, rc_symbol symbol,
                                const uint64_t *children) {
    assert_true(automaton->state_count <= 64);
    uint64_t targets = 0;
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        uint64_t applies = rule->symbol == symbol;
        for (uint32_t child = 0; applies && child < rule->arity; child++) {
            applies &= children[child] >> rc_rule_get_children(automaton, rule)[child];
        }
        targets |= applies << rule->target;
    }
    return targets;
}

static bool has_final(const rc_automaton *automaton, uint64_t states) {
    for (rc_state state = 0; state < automaton->state_count; state++) {
        if (automaton->final[state] && (states >> state & 1)) {
            return true;
        }
    }
    return false;
}

bool naive_accepts(const rc_automaton *automaton, const rc_expression *tree) {
    uint64_t *const stack = ALLOCATE(get_scratch(context), uint64_t, tree->length);
    uint32_t depth = 0;
    for (uint32_t index = 0; index < tree->length; index++) {
        depth -= tree->nodes[index].parts;
        stack[depth] = compute_targets(automaton, tree->nodes[index].symbol, stack + depth);
        depth++;
    }
    return has_final(automaton, stack[0]);
}

typedef struct subset_pair {
    uint64_t first;
    uint64_t second;
    uint32_t words;
} subset_pair;

typedef ARRAY(subset_pair) subset_pair_array;

static bool add_or_improve_pair(subset_pair_array *known, subset_pair candidate) {
    for (uint32_t index = 0; index < known->count; index++) {
        subset_pair *const old = &known->items[index];
        if (old->first == candidate.first && old->second == candidate.second) {
            const bool better = candidate.words < old->words;
            old->words = better ? candidate.words : old->words;
            return better;
        }
    }
    PUSH(get_scratch(context), *known, candidate);
    return true;
}

static bool apply_to_all(const rc_automaton *first, const rc_automaton *second, rc_symbol symbol,
                         subset_pair_array *known) {
    const uint32_t arity = rc_symbol_get_arity(context, symbol);
    const uint32_t count = known->count;
    uint32_t choice[MAX_ARITY + 1] = {};
    bool changed = false;
    while (!choice[arity] && (count || !arity)) {
        uint64_t firsts[MAX_ARITY] = {};
        uint64_t seconds[MAX_ARITY] = {};
        uint32_t words = !arity;
        for (uint32_t child = 0; child < arity; child++) {
            firsts[child] = known->items[choice[child]].first;
            seconds[child] = known->items[choice[child]].second;
            words += known->items[choice[child]].words;
        }
        const subset_pair candidate = {compute_targets(first, symbol, firsts),
                                       compute_targets(second, symbol, seconds), words};
        changed |= candidate.first && add_or_improve_pair(known, candidate);
        for (uint32_t child = 0; ++choice[child] == count && child < arity; child++) {
            choice[child] = 0;
        }
    }
    return changed;
}

uint32_t naive_smallest_difference(const rc_automaton *first, const rc_automaton *second) {
    subset_pair_array known = {};
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = 0; index < first->symbol_count; index++) {
            changed |= apply_to_all(first, second, first->alphabet[index], &known);
        }
    }
    uint32_t min_words = 0;
    for (uint32_t index = 0; index < known.count; index++) {
        const subset_pair candidate = known.items[index];
        if (has_final(first, candidate.first) && !has_final(second, candidate.second) &&
            (!min_words || candidate.words < min_words)) {
            min_words = candidate.words;
        }
    }
    return min_words;
}
