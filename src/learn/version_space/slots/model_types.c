/* The upward antichain of an automaton against a model's grammar (Bouajjani, Habermehl, Holík,
 * Touili and Vojnar): for each state, the minimal sets of types that its trees have. A type is the
 * root of its class in the model. */
#include "learn/version_space/slots/model_types.h"

#include "automata/index.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"
#include "roughcat/categorial.h"

#include <assert.h>

typedef struct model_type {
    term_shape shape;    /* its parts are types */
    term representative; /* the most constrained term of the encoding that has this type */
    bool is_relevant;    /* it is S, a functor or an argument */
} model_type;

typedef ARRAY(term_range) type_sets;

struct model_types {
    memory_pool *pool;
    slot_encoding *encoding;
    const rc_automaton *automaton;
    id_array type_of_term;
    model_type *types;
    type_sets *antichains; /* by state; each set is sorted */
    id_array members;      /* of the set under construction */
    ARRAY(term_range) unexplored;
    id_array unexplored_states;
};

static bool contains_type(term_range set, term type) {
    uint32_t index = 0;
    while (index < set.count && set.terms[index] < type) {
        index++;
    }
    return index < set.count && set.terms[index] == type;
}

static bool is_subset(term_range part, term_range whole) {
    uint32_t index = 0;
    while (index < part.count && contains_type(whole, part.terms[index])) {
        index++;
    }
    return index == part.count;
}

static void add_member(model_types *model, term type) {
    if (model->types[type].is_relevant) {
        PUSH(model->pool, model->members, type);
    }
}

/* Adds the set under construction to the state's antichain, unless a subset is there. */
static void add_type_set(model_types *model, rc_state state) {
    type_sets *const antichain = &model->antichains[state];
    sort_distinct_ids(&model->members);
    term_range added = {model->members.items, model->members.count};
    model->members.count = 0;
    budget_add_ticks(pool_get_context(model->pool), 10 + antichain->count);
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < antichain->count; index++) {
        if (is_subset(antichain->items[index], added)) {
            return;
        }
        antichain->items[kept_count] = antichain->items[index];
        kept_count += !is_subset(added, antichain->items[index]);
    }
    antichain->count = kept_count;
    added.terms = pool_copy(model->pool, added.terms, added.count, sizeof(term));
    PUSH(model->pool, *antichain, added);
    PUSH(model->pool, model->unexplored, added);
    PUSH(model->pool, model->unexplored_states, state);
}

/* Whether the type, on this side of a bracket with this symbol, takes a type of `arguments`. */
static bool can_apply(const model_types *model, rc_symbol symbol, uint32_t side, term type,
                      term_range arguments) {
    const term_shape shape = model->types[type].shape;
    return (symbol == RC_PHRASE || symbol == side) && shape.left != RC_NONE &&
           shape.label == (side == RC_FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD) &&
           contains_type(arguments, shape.right);
}

static void add_bracket_set(model_types *model, const rc_rule *rule, const term_range parts[2]) {
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t index = 0; index < parts[side].count; index++) {
            if (can_apply(model, rule->symbol, side, parts[side].terms[index], parts[1 - side])) {
                add_member(model, model->types[parts[side].terms[index]].shape.left);
            }
        }
    }
    add_type_set(model, rule->target);
}

/* The antichain of the other part is copied, since the rule's target may be that state. */
static void explore_rule(model_types *model, const rc_rule *rule, uint32_t side, term_range types,
                         type_sets *copy) {
    const type_sets *const others =
        &model->antichains[rc_rule_get_children(model->automaton, rule)[1 - side]];
    for (copy->count = 0; copy->count < others->count;) {
        PUSH(model->pool, *copy, others->items[copy->count]);
    }
    for (uint32_t index = 0; index < copy->count; index++) {
        term_range parts[2] = {types, types};
        parts[1 - side] = copy->items[index];
        add_bracket_set(model, rule, parts);
    }
}

static void compute_antichains(model_types *model) {
    const rc_automaton *const automaton = model->automaton;
    for (const rc_rule *rule = automaton->rules; rule < automaton->rules + automaton->rule_count;
         rule++) {
        if (!rule->arity) {
            const term_range slots = get_slot_types(model->encoding, rule->symbol);
            for (uint32_t slot = 0; slot < slots.count; slot++) {
                add_member(model, model->type_of_term.items[slots.terms[slot]]);
            }
            add_type_set(model, rule->target);
        }
    }
    const groups uses = group_rules_by_child(model->pool, automaton);
    type_sets copy = {};
    for (uint32_t next = 0; next < model->unexplored.count; next++) {
        const rc_state state = model->unexplored_states.items[next];
        for (uint32_t index = uses.start[state]; index < uses.start[state + 1]; index++) {
            const rc_rule *const rule = &automaton->rules[uses.values[index]];
            for (uint32_t side = 0; side < 2; side++) {
                if (rc_rule_get_children(automaton, rule)[side] == state) {
                    explore_rule(model, rule, side, model->unexplored.items[next], &copy);
                }
            }
        }
    }
}

static void copy_model(model_types *model) {
    cdcl_solver *const solver = model->encoding->solver;
    const uint32_t count = solver_count_terms(solver);
    model->types = ALLOCATE(model->pool, model_type, count);
    RESERVE(model->pool, model->type_of_term, count);
    for (term next = 0; next < count; next++) {
        term_shape shape = solver_get_shape(solver, next);
        model_type *const type = &model->types[solver_get_root(solver, next)];
        PUSH(model->pool, model->type_of_term, solver_get_root(solver, next));
        if (shape.left != RC_NONE) {
            shape = (term_shape){shape.label, solver_get_root(solver, shape.left),
                                 solver_get_root(solver, shape.right)};
            model->types[shape.right].is_relevant = true;
        }
        *type = (model_type){shape, RC_NONE, type->is_relevant || shape.label != RC_NONE};
    }
    solver_propagate(solver);
    /* A term that a query created never replaces one of the encoding as the representative, so the
     * set of possible instances is finite. */
    for (term next = 0; next < count; next++) {
        term *const representative = &model->types[model->type_of_term.items[next]].representative;
        if (*representative == RC_NONE || (next < model->encoding->term_count &&
                                           solver_get_class_weight(solver, next) >
                                               solver_get_class_weight(solver, *representative))) {
            *representative = next;
        }
    }
}

model_types *model_types_new(slot_encoding *encoding, const rc_automaton *automaton) {
    model_types *const model = NEW_OBJECT(pool_get_context(encoding->pool), model_types);
    *model =
        (model_types){get_pool(model), encoding, automaton,
                      .antichains = ALLOCATE(get_pool(model), type_sets, automaton->state_count)};
    copy_model(model);
    compute_antichains(model);
    return model;
}

static bool avoids_terms(const model_types *model, term_range types, term_range avoided) {
    uint32_t index = 0;
    while (index < avoided.count &&
           !contains_type(types, model->type_of_term.items[avoided.terms[index]])) {
        index++;
    }
    return index == avoided.count;
}

bool find_avoiding_types(const model_types *model, rc_state state, term_range avoided,
                         term_range *types) {
    const type_sets *const antichain = &model->antichains[state];
    for (uint32_t index = 0; index < antichain->count; index++) {
        *types = antichain->items[index];
        if (avoids_terms(model, *types, avoided)) {
            return true;
        }
    }
    return false;
}

static uint32_t count_sets_without(const model_types *model, rc_state state, term type) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < model->antichains[state].count; index++) {
        count += !contains_type(model->antichains[state].items[index], type);
    }
    return count;
}

/* Chooses the application whose two types are absent from the fewest sets of the antichains. */
void choose_application(model_types *model, const rc_rule *rule, const term_range types[2],
                        term_range results, term instance[2]) {
    const rc_state *const states = rc_rule_get_children(model->automaton, rule);
    struct application_choice {
        uint32_t cost;
        uint32_t side;
        term functor;
        term result;
    } best = {.cost = RC_NONE};
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t index = 0; index < types[side].count; index++) {
            const term functor = types[side].terms[index];
            const term_shape shape = model->types[functor].shape;
            for (uint32_t position = 0;
                 position < results.count &&
                 can_apply(model, rule->symbol, side, functor, types[1 - side]);
                 position++) {
                const uint32_t cost =
                    model->type_of_term.items[results.terms[position]] != shape.left
                        ? RC_NONE
                        : count_sets_without(model, states[side], functor) +
                              count_sets_without(model, states[1 - side], shape.right);
                if (cost < best.cost) {
                    best =
                        (struct application_choice){cost, side, functor, results.terms[position]};
                }
            }
        }
    }
    assert(best.cost != RC_NONE);
    const term argument = model->types[model->types[best.functor].shape.right].representative;
    instance[1 - best.side] = argument;
    instance[best.side] =
        create_functor_term(model->encoding->circuit, best.side, best.result, argument);
    EXTEND_TO(model->pool, model->type_of_term, instance[best.side], best.functor);
}
