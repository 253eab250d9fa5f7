/* Infers the type of a lambda term (§3.2), by unification.
 *
 * The connectives and the subscripts give equations. So do the paper's conventions, unless the
 * type is declared: an individual variable and an isolated constant are entities. The remaining
 * type variables get defaults: a function that is an argument returns an entity, and any other
 * application a truth value. An unconstrained variable such as P makes the term ambiguous. */
#include "base/budget.h"
#include "base/call.h"
#include "grammar/semantics/lambda.h"
#include "grammar/semantics/types.h"
#include "grammar/unifier.h"

#include <ctype.h>

typedef enum role {
    ROLE_OTHER,
    ROLE_HEAD,     /* it is applied */
    ROLE_ARGUMENT, /* or a side of an equation */
} role;

typedef struct inference {
    const lambda_terms *terms;
    term_extent extent;
    unifier types;
    term entity;
    term *of_node; /* these two and `roles` start with the term's first */
    term *of_name;
    role *roles;
    buffer error;
    uint32_t error_node;
} inference;

static term *get_node_type(const inference *state, uint32_t node) {
    return &state->of_node[node - state->extent.first_node];
}

static role *get_node_role(const inference *state, uint32_t node) {
    return &state->roles[node - state->extent.first_node];
}

static term get_name_type(const inference *state, uint32_t name) {
    return state->of_name[name - state->extent.first_name];
}

static const char *get_name_text(const inference *state, uint32_t name) {
    return rc_symbol_get_name(pool_get_context(state->types.pool),
                              state->terms->names.items[name].spelling);
}

static term_node resolve_term(const inference *state, term type) {
    return state->types.terms.items[term_find_root(&state->types, type)];
}

static term create_function_type(inference *state, term argument, term result) {
    return term_new_functor(&state->types, RC_TYPE_FORWARD, result, argument);
}

static void put_type(buffer *out, const inference *state, term type) {
    rc_grammar *const grammar =
        unifier_build_grammar(&state->types, &(typed_word){RC_SENTENCE, type}, 1);
    put_semantic_type(out, grammar->types, grammar->entries[0].type);
    rc_free(grammar);
}

/* Records an error at `node`. Returns true if it is the first; the caller then writes the
 * message. */
static bool record_error(inference *state, uint32_t node) {
    const bool first = state->error_node == RC_NONE;
    state->error_node = first ? node : state->error_node;
    return first;
}

static void require_type(inference *state, uint32_t node, term expected, const char *reason) {
    if (!unify(&state->types, *get_node_type(state, node), expected) && record_error(state, node)) {
        put_string(&state->error, "ill-typed term: this has the type ");
        put_type(&state->error, state, *get_node_type(state, node));
        put_format(&state->error, ", but %s ", reason);
        put_type(&state->error, state, expected);
    }
}

static term infer_application_type(inference *state, lambda_node node) {
    const term function = create_function_type(state, term_new_variable(&state->types),
                                               term_new_variable(&state->types));
    require_type(state, node.left, function, "to take an argument it needs a type");
    const term argument = resolve_term(state, function).argument;
    if (resolve_term(state, argument).kind != RC_TYPE_VARIABLE) {
        require_type(state, node.right, argument, "its function takes");
    } else if (!unify(&state->types, *get_node_type(state, node.right), argument) &&
               record_error(state, node.right)) {
        put_string(&state->error, "ill-typed term: the type of this would have to contain itself");
    }
    return resolve_term(state, function).result;
}

static bool is_entity_by_convention(const inference *state, uint32_t node_id) {
    const lambda_node node = state->terms->nodes.items[node_id];
    const lambda_name name = state->terms->names.items[node.name];
    if (node.kind == LAMBDA_CONSTANT) {
        return name.arity == RC_NONE && *get_node_role(state, node_id) != ROLE_HEAD;
    }
    return name.individual && *get_node_role(state, node_id) != ROLE_OTHER;
}

static term infer_node_type(inference *state, lambda_node node) {
    switch (node.kind) {
    case LAMBDA_VARIABLE:
    case LAMBDA_CONSTANT:
        return get_name_type(state, node.name);
    case LAMBDA_ABSTRACTION:
        return create_function_type(state, get_name_type(state, node.name),
                                    *get_node_type(state, node.right));
    case LAMBDA_APPLICATION:
        return infer_application_type(state, node);
    case LAMBDA_EQUAL:
        require_type(state, node.right, *get_node_type(state, node.left), "the other side has");
        return SENTENCE_TERM;
    default:
        if (node.left != RC_NONE) {
            require_type(state, node.left, SENTENCE_TERM, "a formula has");
        }
        require_type(state, node.right, SENTENCE_TERM, "a formula has");
        return node.kind == LAMBDA_IOTA ? get_name_type(state, node.name) : SENTENCE_TERM;
    }
}

static void constrain_quantified_individuals(inference *state) {
    for (uint32_t node_id = state->extent.first_node; node_id < state->extent.end_node; node_id++) {
        const lambda_node node = state->terms->nodes.items[node_id];
        if (is_binder(node.kind) && node.kind != LAMBDA_ABSTRACTION &&
            state->terms->names.items[node.name].individual) {
            unify(&state->types, get_name_type(state, node.name), state->entity);
        }
    }
}

static void infer_node_types(inference *state, bool conventions) {
    if (conventions) {
        constrain_quantified_individuals(state);
    }
    for (uint32_t node_id = state->extent.first_node;
         node_id < state->extent.end_node && state->error_node == RC_NONE; node_id++) {
        budget_add_ticks(pool_get_context(state->types.pool), 32);
        const lambda_node node = state->terms->nodes.items[node_id];
        *get_node_type(state, node_id) = infer_node_type(state, node);
        if (conventions && node.kind <= LAMBDA_CONSTANT &&
            is_entity_by_convention(state, node_id)) {
            require_type(state, node_id, state->entity,
                         node.kind == LAMBDA_CONSTANT ? "a constant without arguments has"
                                                      : "an individual variable has");
        }
    }
}

static void find_roles(inference *state) {
    for (uint32_t node_id = state->extent.first_node; node_id < state->extent.end_node; node_id++) {
        const lambda_node node = state->terms->nodes.items[node_id];
        if (node.kind == LAMBDA_APPLICATION || node.kind == LAMBDA_EQUAL) {
            *get_node_role(state, node.left) =
                node.kind == LAMBDA_EQUAL ? ROLE_ARGUMENT : ROLE_HEAD;
            *get_node_role(state, node.right) = ROLE_ARGUMENT;
        }
    }
}

static void create_name_types(inference *state) {
    for (uint32_t name = state->extent.first_name; name < state->extent.end_name; name++) {
        const uint32_t arity = state->terms->names.items[name].arity;
        term type = term_new_variable(&state->types);
        for (uint32_t position = 0; arity != RC_NONE && position < arity; position++) {
            type = create_function_type(state, term_new_variable(&state->types), type);
        }
        state->of_name[name - state->extent.first_name] = type;
    }
}

static void apply_default(inference *state, term type, term default_type) {
    if (resolve_term(state, type).kind == RC_TYPE_VARIABLE) {
        unify(&state->types, type, default_type);
    }
}

static bool has_constant_head(const lambda_terms *terms, uint32_t node) {
    while (terms->nodes.items[node].kind == LAMBDA_APPLICATION) {
        node = terms->nodes.items[node].left;
    }
    return terms->nodes.items[node].kind == LAMBDA_CONSTANT;
}

/* Entities get their defaults first, since an equation may tie one to an application. */
static void apply_entity_default(inference *state, uint32_t node_id, lambda_node node) {
    const bool variable =
        is_binder(node.kind) && islower((unsigned char)*get_name_text(state, node.name));
    if ((variable || node.kind == LAMBDA_CONSTANT) &&
        state->terms->names.items[node.name].arity == RC_NONE) {
        apply_default(state, get_name_type(state, node.name), state->entity);
    } else if (*get_node_role(state, node_id) == ROLE_ARGUMENT &&
               has_constant_head(state->terms, node_id)) {
        apply_default(state, *get_node_type(state, node_id), state->entity);
    }
}

static void apply_truth_value_default(inference *state, uint32_t node_id, lambda_node node) {
    if (node.kind == LAMBDA_APPLICATION) {
        apply_default(state, *get_node_type(state, node_id), SENTENCE_TERM);
    }
}

/* A name with a subscript is a predicate of that many entities, unless more is known. */
static void check_arity(inference *state, uint32_t node_id, lambda_node node) {
    const uint32_t arity =
        node.name == RC_NONE ? RC_NONE : state->terms->names.items[node.name].arity;
    if (arity == RC_NONE) {
        return;
    }
    term type = get_name_type(state, node.name);
    for (uint32_t position = 0; position < arity; position++) {
        apply_default(state, resolve_term(state, type).argument, state->entity);
        type = resolve_term(state, type).result;
    }
    apply_default(state, type, SENTENCE_TERM);
    if (resolve_term(state, type).kind == RC_TYPE_FORWARD && record_error(state, node_id)) {
        put_format(&state->error, "ill-typed term: %s takes more arguments than its subscript says",
                   get_name_text(state, node.name));
    }
}

static void check_ambiguity(inference *state, uint32_t node_id, lambda_node node) {
    if (is_binder(node.kind) &&
        resolve_term(state, get_name_type(state, node.name)).kind == RC_TYPE_VARIABLE &&
        record_error(state, node_id)) {
        const char *const name = get_name_text(state, node.name);
        put_format(&state->error,
                   "ambiguous term: nothing shows the type of %s; give it its arguments, or an "
                   "arity as in %s_1, or end the line with `: TYPE`",
                   name, name);
    }
}

static void resolve_defaults(inference *state) {
    static void (*const PASSES[])(inference *, uint32_t, lambda_node) = {
        apply_entity_default, apply_truth_value_default, check_arity, check_ambiguity};
    for (size_t pass = 0; pass < LENGTH(PASSES) && state->error_node == RC_NONE; pass++) {
        for (uint32_t node_id = state->extent.first_node; node_id < state->extent.end_node;
             node_id++) {
            PASSES[pass](state, node_id, state->terms->nodes.items[node_id]);
        }
    }
}

inferred_type infer_type(memory_pool *pool, const lambda_terms *terms, term_extent extent,
                         rc_symbol declared) {
    rc_context *const context = pool_get_context(pool);
    const uint32_t root = extent.end_node - 1;
    inference state = {
        .terms = terms,
        .extent = extent,
        .types = unifier_new(pool),
        .of_node = ALLOCATE(pool, term, extent.end_node - extent.first_node),
        .of_name = ALLOCATE(pool, term, extent.end_name - extent.first_name),
        .roles = ALLOCATE(pool, role, extent.end_node - extent.first_node),
        .error.pool = pool,
        .error_node = RC_NONE,
    };
    lexicon builder = lexicon_new(pool);
    const rc_type entity = semantic_type_add(&builder, semantic_type_intern(context, "e", 1));
    const rc_type expected = declared == RC_NONE ? RC_NONE : semantic_type_add(&builder, declared);
    const rc_grammar builder_types = lexicon_get_view(&builder);
    const term *const imported = import_grammar_terms(&state.types, &builder_types);
    state.entity = imported[entity];
    find_roles(&state);
    create_name_types(&state);
    infer_node_types(&state, declared == RC_NONE);
    if (declared != RC_NONE && state.error_node == RC_NONE) {
        require_type(&state, root, imported[expected], "it is declared as");
    }
    resolve_defaults(&state);
    if (state.error_node != RC_NONE) {
        return (inferred_type){RC_NONE, state.error_node, buffer_get_string(&state.error)};
    }
    buffer spelling = {.pool = pool};
    put_type(&spelling, &state, *get_node_type(&state, root));
    return (inferred_type){.type = semantic_type_intern(context, spelling.bytes, spelling.length)};
}
