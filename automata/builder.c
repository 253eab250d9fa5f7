/* Builds automata from rules. Epsilon rules are eliminated at the end, by a breadth-first closure
 * from each state that is the target of a rule. */
#include "automata/builder.h"

#include "automata/index.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/symbols.h"

#include <assert.h>

struct automaton_builder {
    rc_automaton automaton; /* first, so that the two are one object */
    rc_context *context;
    ARRAY(rc_rule) rules;
    id_array children;
    id_array finals;
    id_array declared;
    key_value_array epsilons;
    ARRAY(const char *) names;
    interner name_table; /* holds the names */
};

automaton_builder *builder_new(rc_context *context) {
    automaton_builder *const builder = NEW_OBJECT(context, automaton_builder);
    builder->context = context;
    builder->name_table.pool = get_pool(builder);
    RESERVE(get_pool(builder), builder->rules, 1);
    RESERVE(get_pool(builder), builder->children, 1);
    return builder;
}

static void register_state(automaton_builder *builder, rc_state state) {
    assert(state != RC_NONE);
    if (state >= builder->automaton.state_count) {
        builder->automaton.state_count = state + 1;
    }
}

static void append_rule(automaton_builder *builder, rc_symbol symbol, uint32_t arity,
                        const rc_state *children, rc_state target) {
    builder->rules.items[builder->rules.count++] =
        (rc_rule){symbol, target, arity, builder->children.count};
    for (uint32_t index = 0; index < arity; index++) {
        register_state(builder, children[index]);
        builder->children.items[builder->children.count++] = children[index];
    }
    register_state(builder, target);
}

void builder_add_rule(automaton_builder *builder, rc_symbol symbol, const rc_state *children,
                      rc_state target) {
    const uint32_t arity = symbol_get_arity(builder->context, symbol);
    RESERVE(get_pool(builder), builder->rules, 1);
    RESERVE(get_pool(builder), builder->children, arity);
    append_rule(builder, symbol, arity, children, target);
}

void builder_add_state(automaton_builder *builder, rc_state state, bool final) {
    if (final) {
        PUSH(get_pool(builder), builder->finals, state);
    }
    register_state(builder, state);
}

void builder_name_state(automaton_builder *builder, rc_state state, const char *name) {
    const uint32_t name_id = intern_bytes(&builder->name_table, name, strlen(name));
    EXTEND_TO(get_pool(builder), builder->names, state, nullptr);
    builder->names.items[state] = builder->name_table.keys.items[name_id].bytes;
    register_state(builder, state);
}

void builder_declare(automaton_builder *builder, rc_symbol symbol) {
    PUSH(get_pool(builder), builder->declared, symbol);
}

void builder_copy_alphabet(automaton_builder *builder, const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        builder_declare(builder, automaton->alphabet[index]);
    }
}

typedef struct closure {
    memory_pool *scratch;
    groups successors;
    bool *relevant;      /* for each state: whether it is final or the child of a rule */
    uint32_t *seen_from; /* for each state: the last origin that led to it */
    rc_state *shortcut;  /* for each state: itself, or a later state of its epsilon chain */
    id_array reached;
} closure;

static rc_state find_chain_end(const closure *traversal, rc_state state) {
    for (; traversal->shortcut[state] != state; state = traversal->shortcut[state]) {
        traversal->shortcut[state] = traversal->shortcut[traversal->shortcut[state]];
    }
    return state;
}

/* A state that is not relevant and has one successor is skipped; otherwise each rule into a long
 * chain would traverse it. Linking to the end of a chain creates no cycle. */
static void find_shortcuts(closure *traversal, uint32_t state_count) {
    traversal->shortcut = ALLOCATE(traversal->scratch, rc_state, state_count);
    for (rc_state state = 0; state < state_count; state++) {
        traversal->shortcut[state] = state;
    }
    for (rc_state state = 0; state < state_count; state++) {
        const uint32_t *const start = traversal->successors.start + state;
        if (!traversal->relevant[state] && start[1] - start[0] == 1) {
            traversal->shortcut[state] =
                find_chain_end(traversal, traversal->successors.values[start[0]]);
        }
    }
}

/* Lists the relevant states in the epsilon closure of `origin`, excluding `origin`. */
static void follow_epsilons(closure *traversal, rc_state origin) {
    id_array *const reached = &traversal->reached;
    reached->count = 0;
    PUSH(traversal->scratch, *reached, origin);
    traversal->seen_from[origin] = origin;
    uint32_t kept_count = 0;
    for (uint32_t head = 0; head < reached->count; head++) {
        const rc_state state = reached->items[head];
        reached->items[kept_count] = state;
        kept_count += state != origin && traversal->relevant[state];
        for (uint32_t index = traversal->successors.start[state];
             index < traversal->successors.start[state + 1]; index++) {
            const rc_state next = find_chain_end(traversal, traversal->successors.values[index]);
            if (traversal->seen_from[next] != origin) {
                traversal->seen_from[next] = origin;
                PUSH(traversal->scratch, *reached, next);
            }
        }
    }
    budget_add_ticks(pool_get_context(traversal->scratch), reached->count);
    reached->count = kept_count;
}

/* Copies each rule to the relevant states in the closure of its target; the copies share their
 * children. Copying to all states would turn a chain of n epsilon rules into n^2 / 2 rules. */
static void eliminate_epsilons(automaton_builder *builder) {
    memory_pool *const scratch = pool_new(builder->context);
    const uint32_t state_count = builder->automaton.state_count;
    closure traversal = {
        .scratch = scratch,
        .successors =
            group_by_key(scratch, builder->epsilons.items, builder->epsilons.count, state_count),
        .relevant = pool_copy(scratch, builder->automaton.final, state_count, sizeof(bool)),
        .seen_from = pool_allocate_none(scratch, state_count),
    };
    for (uint32_t index = 0; index < builder->children.count; index++) {
        traversal.relevant[builder->children.items[index]] = true;
    }
    find_shortcuts(&traversal, state_count);
    const groups rules_to = group_rules_by_target(scratch, &builder->automaton);
    for (rc_state state = 0; state < state_count; state++) {
        if (rules_to.start[state] < rules_to.start[state + 1]) {
            follow_epsilons(&traversal, state);
        }
        for (uint32_t index = rules_to.start[state]; index < rules_to.start[state + 1]; index++) {
            rc_rule copy = builder->rules.items[rules_to.values[index]];
            budget_add_ticks(builder->context, traversal.reached.count);
            for (uint32_t next = 0; next < traversal.reached.count; next++) {
                copy.target = traversal.reached.items[next];
                PUSH(get_pool(builder), builder->rules, copy);
            }
        }
    }
    builder->automaton.rule_count = builder->rules.count;
    builder->automaton.rules = builder->rules.items;
    pool_free(scratch);
}

void collect_alphabet(rc_automaton *automaton, const rc_symbol *symbols, uint32_t count) {
    memory_pool *const pool = get_pool(automaton);
    bool *const listed = ALLOCATE(pool, bool, rc_count_symbols(get_context(automaton)));
    id_array alphabet = {};
    for (size_t index = 0; index < (size_t)count + automaton->rule_count; index++) {
        const rc_symbol symbol =
            index < count ? symbols[index] : automaton->rules[index - count].symbol;
        if (!listed[symbol]) {
            listed[symbol] = true;
            PUSH(pool, alphabet, symbol);
        }
    }
    pool_release(pool, listed);
    automaton->alphabet = alphabet.items;
    automaton->symbol_count = alphabet.count;
}

static bool are_all_states_named(const automaton_builder *builder) {
    bool named = builder->names.count == builder->automaton.state_count;
    for (uint32_t state = 0; named && state < builder->names.count; state++) {
        named = builder->names.items[state] != nullptr;
    }
    return named;
}

rc_automaton *builder_finish(automaton_builder *builder) {
    SCOPE(builder->context);
    rc_automaton *const automaton = &builder->automaton;
    bool *const final = ALLOCATE(get_pool(builder), bool, automaton->state_count);
    for (uint32_t index = 0; index < builder->finals.count; index++) {
        final[builder->finals.items[index]] = true;
    }
    automaton->final = final;
    automaton->rule_count = builder->rules.count;
    automaton->rules = builder->rules.items;
    automaton->children = builder->children.items;
    collect_alphabet(automaton, builder->declared.items, builder->declared.count);
    automaton->names = are_all_states_named(builder) ? builder->names.items : nullptr;
    if (builder->epsilons.count) {
        eliminate_epsilons(builder);
    }
    return automaton;
}

void builder_add_epsilon(automaton_builder *builder, rc_state from, rc_state to) {
    PUSH(get_pool(builder), builder->epsilons, (key_value){from, to});
    register_state(builder, from);
    register_state(builder, to);
}
