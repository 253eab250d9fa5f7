/* A greedy heuristic for one member of OUT(D), guided by frequencies. The exact search alone would
 * often return S -> S S, which is a hypothesis for any positive sample.
 *
 * It starts from GF(D), and each step unifies pairs of rules. Rules with the same body are always
 * unified. While there are too many rules, it also unifies those that differ in one part of their
 * bodies (as in Sakakibara's reversible grammars), in the order of candidates.c. A step that
 * generates a negative example is undone.
 *
 * Each step reads all rules, and may remove only one. So these fine steps have a work limit that is
 * linear in GF(D). Past it, each coarse step removes a fixed fraction of the excess rules if it
 * can.
 *
 * If too many rules remain, a retry splits random nonterminals of the best result and unifies
 * again, with perturbed scores. A failure does not show that there is no hypothesis. */
#include "base/budget.h"
#include "base/call.h"
#include "base/hash.h"
#include "base/tuning.h"
#include "learn/phrase_structure/candidates.h"
#include "learn/phrase_structure/problem.h"

/* The work limit of the fine steps, in rules read: a constant, plus a multiple of GF(D). */
constexpr int FINE_WORK_BASE = 200000;
constexpr int FINE_WORK_PER_RULE = 8;
constexpr int FINE_DIVISOR = 16; /* a step unifies at most this fraction of the excess rules */
constexpr int COARSE_DIVISOR = 3;

typedef struct greedy_state {
    const rule_problem *problem;
    rule_set current;
    rule_set trial;
    uint32_t *parent; /* union-find on the nonterminals */
    pair_map bodies;
    pair_map forbidden_pairs; /* parts whose unification generates a negative example */
    candidate_array candidates;
    bool is_coarse; /* the fine steps have reached their work limit */
    uint64_t noise;
} greedy_state;

static uint32_t find_root(greedy_state *state, uint32_t code) {
    if (!is_nonterminal(code)) {
        return code;
    }
    rc_nonterminal id = decode_symbol(code).id;
    for (; state->parent[id] != id; id = state->parent[id]) {
        state->parent[id] = state->parent[state->parent[id]];
    }
    return encode_nonterminal(id);
}

/* The lower id becomes the root, so S stays a root. Returns whether the roots differed. */
static bool unite_symbols(greedy_state *state, uint32_t first, uint32_t second) {
    const uint32_t left = decode_symbol(find_root(state, first)).id;
    const uint32_t right = decode_symbol(find_root(state, second)).id;
    state->parent[left > right ? left : right] = left > right ? right : left;
    return left != right;
}

static void unite_rules(greedy_state *state, rule left, rule right) {
    unite_symbols(state, left.head, right.head);
    if (left.second != RC_NONE) {
        unite_symbols(state, left.first, right.first);
        unite_symbols(state, left.second, right.second);
    }
}

/* One pass over `trial`. Returns whether it united nonterminals, and so needs another pass. */
static bool unify_equal_bodies(greedy_state *state) {
    rule *const rules = state->trial.rules.items;
    const uint32_t count = state->trial.rules.count;
    bool changed = false;
    budget_add_ticks(pool_get_context(state->trial.pool), 16 * (size_t)count);
    map_clear(&state->bodies);
    state->trial.rules.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        rule next = rules[index];
        next.head = find_root(state, next.head);
        next.first = find_root(state, next.first);
        next.second = find_root(state, next.second);
        uint32_t *const id = map_get_or_insert(&state->bodies, next.first, next.second);
        if (*id == RC_NONE) {
            *id = state->trial.rules.count++;
            rules[*id] = next;
        } else {
            changed |= unite_symbols(state, rules[*id].head, next.head);
            rules[*id].tag += next.tag;
        }
    }
    return changed;
}

/* Works on a copy, since build_rule_language renumbers the nonterminals. */
static rc_language *build_language_copy(const greedy_state *state, const rule_set *set) {
    memory_pool *const scratch = pool_new(pool_get_context(set->pool));
    rule_set copy = {.pool = scratch, .last_variable = set->last_variable};
    for (uint32_t index = 0; index < set->rules.count; index++) {
        PUSH(scratch, copy.rules, set->rules.items[index]);
    }
    rc_language *const language = build_rule_language(&copy, state->problem->grammars.sensitive);
    pool_free(scratch);
    return language;
}

/* Resets `trial` to `current`, and undoes the unions of a failed trial. */
static void reset_trial(greedy_state *state) {
    state->trial.rules.count = 0;
    for (uint32_t index = 0; index < state->current.rules.count; index++) {
        const rule next = state->current.rules.items[index];
        state->parent[decode_symbol(next.head).id] = decode_symbol(next.head).id;
        PUSH(state->trial.pool, state->trial.rules, next);
    }
}

/* Makes `trial` current, unless it generates a negative example. */
static bool finish_trial(greedy_state *state) {
    while (unify_equal_bodies(state)) {
    }
    if (state->problem->negatives.count) {
        rc_language *const language = build_language_copy(state, &state->trial);
        const bool is_violated = find_violated_example(state->problem, create_parser(language));
        rc_free(language);
        if (is_violated) {
            return false;
        }
    }
    const rule_set old = state->current;
    state->current = state->trial;
    state->trial = old;
    return true;
}

static uint32_t count_excess_rules(const greedy_state *state) {
    const uint32_t bound = state->problem->grammars.rules;
    return state->current.rules.count > bound ? state->current.rules.count - bound : 0;
}

/* Unifies the best `candidates` that can be unified, up to `*batch_size` at once. That size doubles
 * after a success and halves after a failure. */
static bool unify_best_candidates(greedy_state *state, uint32_t *batch_size) {
    rank_candidates(&state->candidates, &state->noise);
    const candidate *const pairs = state->candidates.items;
    const uint32_t count = state->candidates.count;
    const uint32_t max_size =
        count_excess_rules(state) / (state->is_coarse ? COARSE_DIVISOR : FINE_DIVISOR);
    for (uint32_t first = 0; first < count && first < GREEDY_MAX_FAILURES;) {
        uint32_t size = 1;
        while (size < *batch_size && size < max_size && first + size < count &&
               (state->is_coarse || 2 * pairs[first + size].score > pairs[first].score)) {
            size++;
        }
        reset_trial(state);
        for (uint32_t index = first; index < first + size; index++) {
            unite_rules(state, pairs[index].first, pairs[index].second);
        }
        if (finish_trial(state)) {
            *batch_size = 2 * size;
            return true;
        }
        *batch_size = (size + 1) / 2;
        if (size == 1 && pairs[first].parts.key != RC_NONE) {
            *map_get_or_insert(&state->forbidden_pairs, pairs[first].parts.key,
                               pairs[first].parts.value) = 0;
        }
        first += size == 1;
    }
    return false;
}

static void reset_to_general_form(greedy_state *state, const rule_set *general) {
    state->current.rules.count = 0;
    for (uint32_t index = general->rules.count;
         index-- > 0;) { /* children first, for fewer passes */
        PUSH(state->current.pool, state->current.rules, general->rules.items[index]);
        LAST(state->current.rules).tag = 1;
    }
    reset_trial(state);
    map_clear(&state->forbidden_pairs);
}

static uint32_t get_class(const uint32_t *classes, uint32_t code) {
    return is_nonterminal(code) ? classes[decode_symbol(code).id] : code;
}

/* Starts again from GF(D), and unifies the rules that `classes` makes equal. So nonterminals are
 * united only as far as rules need it, and the result stays in OUT(D). */
static void restart_from_classes(greedy_state *state, const rule_set *general,
                                 const uint32_t *classes) {
    reset_to_general_form(state, general);
    map_clear(&state->bodies);
    for (uint32_t index = 0; index < general->rules.count; index++) {
        const rule next = general->rules.items[index];
        uint32_t *const first = map_get_or_insert(&state->bodies, get_class(classes, next.first),
                                                  get_class(classes, next.second));
        *first = *first == RC_NONE ? index : *first;
        unite_rules(state, general->rules.items[*first], next);
    }
    finish_trial(state);
}

static void unify_all(greedy_state *state) {
    const uint64_t work_limit =
        FINE_WORK_BASE + (uint64_t)FINE_WORK_PER_RULE * state->current.last_variable;
    uint64_t work = 0;
    uint32_t batch_size = 1;
    uint32_t rarity_batch_size = 1; /* of coarse steps */
    for (bool has_progress = true; has_progress && count_excess_rules(state);) {
        const uint32_t old_excess = count_excess_rules(state);
        work += state->current.rules.count;
        state->is_coarse = work > work_limit;
        propose_by_evidence(&state->current, &state->forbidden_pairs, &state->candidates);
        has_progress = unify_best_candidates(state, &batch_size);
        const bool is_slow = count_excess_rules(state) > old_excess - old_excess / FINE_DIVISOR;
        if (!has_progress || (state->is_coarse && is_slow)) {
            propose_by_rarity(&state->current, state->is_coarse, &state->candidates);
            work += state->candidates.count;
            has_progress |=
                unify_best_candidates(state, state->is_coarse ? &rarity_batch_size : &batch_size);
        }
        report_progress(pool_get_context(state->current.pool), "unifying: %u rules",
                        state->current.rules.count);
    }
}

/* Stores the code of the root of each nonterminal of GF(D). */
static void record_classes(greedy_state *state, uint32_t *classes) {
    reset_trial(state);
    for (rc_nonterminal index = 0; index <= state->current.last_variable; index++) {
        classes[index] = find_root(state, encode_nonterminal(index));
    }
}

static void split_random_classes(greedy_state *state, const uint32_t *best, uint32_t *classes) {
    const uint32_t odds = 1 + random_below(&state->noise, GREEDY_SPLIT_DIVISOR);
    for (rc_nonterminal index = 0; index <= state->current.last_variable; index++) {
        uint64_t seed = state->noise + decode_symbol(best[index]).id;
        classes[index] = random_below(&seed, odds) ? best[index] : encode_nonterminal(index);
    }
}

/* Leaves the result with the fewest rules in `current`. */
static void run_retries(greedy_state *state, const rule_set *general, uint64_t retry_count) {
    memory_pool *const scratch = state->current.pool;
    const size_t variable_count = (size_t)general->last_variable + 1;
    uint32_t *const best = ALLOCATE(scratch, uint32_t, variable_count);
    uint32_t *const classes = ALLOCATE(scratch, uint32_t, variable_count);
    uint32_t min_count = state->current.rules.count;
    record_classes(state, best);
    for (state->noise = retry_count; retry_count && min_count > state->problem->grammars.rules;
         retry_count--) {
        split_random_classes(state, best, classes);
        restart_from_classes(state, general, classes);
        unify_all(state);
        if (state->current.rules.count <= min_count) {
            min_count = state->current.rules.count;
            record_classes(state, best);
        }
    }
    if (state->current.rules.count > min_count) {
        restart_from_classes(state, general, best);
    }
}

rc_language *unify_greedily(rc_context *context, const rule_problem *problem,
                            uint64_t retry_count) {
    memory_pool *const scratch = pool_new(context);
    const rule_set general = build_general_rules(scratch, problem, 0);
    greedy_state state = {problem, .bodies.pool = scratch, .forbidden_pairs.pool = scratch};
    state.current = state.trial =
        (rule_set){.pool = scratch, .last_variable = general.last_variable};
    state.parent = ALLOCATE(scratch, uint32_t, (size_t)general.last_variable + 1);
    reset_to_general_form(&state, &general);
    rc_language *hypothesis = nullptr;
    if (finish_trial(&state)) {
        unify_all(&state);
        if (retry_count && count_excess_rules(&state)) {
            run_retries(&state, &general, retry_count);
        }
        hypothesis = build_language_copy(&state, &state.current);
    }
    pool_free(scratch);
    return hypothesis;
}
