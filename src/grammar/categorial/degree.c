/* The degree and the functor degree of a language (Buszkowski §2).
 *
 * If one is unbounded, the witness is the smallest member that contains a phrase built from the
 * rules on a cycle of branches, nested MIN_DEPTH times and, within MAX_PHRASE_WORDS, until a
 * state recurs. Those members are the language of another automaton, whose emptiness test finds
 * one. */
#include "automata/automata.h"
#include "automata/builder.h"
#include "base/call.h"
#include "grammar/categorial/branches.h"
#include "grammar/grammar.h"

constexpr int MIN_DEPTH = 3;
/* Limits the depth if all branches must be long, since the word count is then exponential. */
constexpr int MAX_PHRASE_WORDS = 64;

typedef struct witness_builder {
    rc_context *context;
    const rc_automaton *automaton;
    rc_degree_kind kind;
    uint32_t *unbounded_rule; /* for each unbounded state: a rule that extends its branches */
    automaton_builder *builder;
    id_array children;
} witness_builder;

static bool is_eligible(const witness_builder *witness, const rc_rule *rule, uint32_t position) {
    return witness->kind == RC_DEGREE || position == get_functor_position(rule->symbol);
}

static rc_state get_next_on_branch(const witness_builder *witness, rc_state state) {
    const rc_rule *const rule = &witness->automaton->rules[witness->unbounded_rule[state]];
    return rc_rule_get_children(witness->automaton, rule)[is_eligible(witness, rule, 0) ? 0 : 1];
}

/* Advances `*state` along its branch onto a cycle, and returns the cycle's length. */
static uint32_t find_cycle(const witness_builder *witness, rc_state *state) {
    uint32_t *const visit_step =
        pool_allocate_none(get_scratch(witness->context), witness->automaton->state_count);
    uint32_t steps = 0;
    for (; visit_step[*state] == RC_NONE; *state = get_next_on_branch(witness, *state)) {
        visit_step[*state] = steps++;
    }
    return steps - visit_step[*state];
}

static uint32_t choose_depth(const witness_builder *witness, uint32_t cycle) {
    uint32_t fan_out = 1;
    for (rc_state state = 0; state < witness->automaton->state_count; state++) {
        if (witness->kind == RC_DEGREE && witness->unbounded_rule[state] != RC_NONE) {
            const uint32_t arity = witness->automaton->rules[witness->unbounded_rule[state]].arity;
            fan_out = arity > fan_out ? arity : fan_out;
        }
    }
    uint32_t depth = 1;
    for (uint64_t words = fan_out; (depth < cycle || depth < MIN_DEPTH) &&
                                   (depth == 1 || words * fan_out <= MAX_PHRASE_WORDS);
         words *= fan_out) {
        depth++;
    }
    return depth;
}

static void load_children(witness_builder *witness, const rc_rule *rule) {
    witness->children.count = 0;
    for (uint32_t position = 0; position < rule->arity; position++) {
        PUSH(get_scratch(witness->context), witness->children,
             rc_rule_get_children(witness->automaton, rule)[position]);
    }
}

static void add_rule(witness_builder *witness, const rc_rule *rule, rc_state target) {
    builder_add_rule(witness->builder, rule->symbol, witness->children.items, target);
}

/* State q is unchanged, and state_count + q is for its trees that contain the nested phrase. */
static void add_contexts(witness_builder *witness) {
    const rc_automaton *const automaton = witness->automaton;
    const uint32_t offset = automaton->state_count;
    for (rc_state state = 0; state < automaton->state_count; state++) {
        builder_add_state(witness->builder, offset + state, automaton->final[state]);
    }
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        load_children(witness, rule);
        add_rule(witness, rule, rule->target);
        for (uint32_t position = 0; position < rule->arity; position++) {
            witness->children.items[position] += offset;
            add_rule(witness, rule, offset + rule->target);
            witness->children.items[position] -= offset;
        }
    }
}

/* Unfolds the unbounded rules from `top`, with a new state for each node above `depth`. */
static void add_nested_phrase(witness_builder *witness, rc_state top, uint32_t depth) {
    typedef struct node {
        rc_state original;
        rc_state copy;
        uint32_t depth;
    } node;
    ARRAY(node) stack = {};
    PUSH(get_scratch(witness->context), stack,
         (node){top, witness->automaton->state_count + top, depth});
    for (rc_state new_state = 2 * witness->automaton->state_count; stack.count;) {
        const node next = POP(stack);
        const rc_rule *const rule =
            &witness->automaton->rules[witness->unbounded_rule[next.original]];
        load_children(witness, rule);
        for (uint32_t position = 0; next.depth > 1 && position < rule->arity; position++) {
            if (is_eligible(witness, rule, position)) {
                PUSH(get_scratch(witness->context), stack,
                     (node){witness->children.items[position], new_state, next.depth - 1});
                witness->children.items[position] = new_state++;
            }
        }
        add_rule(witness, rule, next.copy);
    }
}

static rc_degree build_unbounded_degree(witness_builder *witness, const branches *bounds) {
    const rc_automaton *const automaton = witness->automaton;
    witness->unbounded_rule =
        pool_allocate_none(get_scratch(witness->context), automaton->state_count);
    rc_state top = RC_NONE;
    for (uint32_t rule = automaton->rule_count; rule-- > 0;) {
        if (bounds->position[rule] == RC_NONE) {
            top = automaton->rules[rule].target;
            witness->unbounded_rule[top] = rule;
        }
    }
    const uint32_t depth = choose_depth(witness, find_cycle(witness, &top));
    witness->builder = builder_new(witness->context);
    add_contexts(witness);
    add_nested_phrase(witness, top, depth);
    rc_automaton *const nested = builder_finish(witness->builder);
    const rc_answer answer = automaton_decide_emptiness(witness->context, nested);
    return (rc_degree){.value = depth, .witness = answer.witness};
}

rc_degree automaton_compute_degree(rc_context *context, const rc_automaton *automaton,
                                   rc_degree_kind kind) {
    SCOPE(context);
    const rc_automaton *const trimmed = automaton_trim(context, automaton);
    for (uint32_t index = 0; kind == RC_FUNCTOR_DEGREE && index < trimmed->rule_count; index++) {
        if (trimmed->rules[index].arity &&
            get_functor_position(trimmed->rules[index].symbol) == RC_NONE) {
            raise_error(context, RC_UNSUPPORTED, "only f-structures have a functor degree");
        }
    }
    const branches bounds = measure_branches(get_scratch(context), trimmed,
                                             kind == RC_DEGREE ? ANY_CHILD : FUNCTOR_CHILD);
    if (bounds.bounded.count < trimmed->state_count) {
        witness_builder witness = {.context = context, .automaton = trimmed, .kind = kind};
        const rc_degree degree = build_unbounded_degree(&witness, &bounds);
        keep_result(context, degree.witness);
        return degree;
    }
    return (rc_degree){true,
                       .value = bounds.bounded.count ? bounds.length[LAST(bounds.bounded)] : 0};
}
