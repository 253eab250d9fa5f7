/* The system of equations after each sentence, as in Example 6.
 *
 * The system is derived from a candidate grammar: commas at the root of the same category are
 * equal, and equal to that category's slash if it has one. The further categories of an item have
 * the same variables with primes. */
#include "base/budget.h"
#include "base/call.h"
#include "base/text/words.h"
#include "learn/typed/model.h"
#include "learn/typed/typed.h"
#include "learn/typed/variables.h"

#include <assert.h>

typedef struct trace_state {
    const typed_space *space;
    comma_numbers numbers;
    uint32_t max_candidates;
    memory_pool *step_pool;
    ARRAY(rc_candidate) candidates;
    bool has_more;
} trace_state;

typedef struct comma_class {
    buffer members;
    uint32_t size;
    rc_type_kind kind;
} comma_class;

typedef struct equation_system {
    cdcl_solver *solver;
    memory_pool *pool;
    pair_map class_ids; /* from the value of a category, and 0 */
    ARRAY(comma_class) classes;
    id_array stack;
} equation_system;

static void add_comma(equation_system *system, term category, uint32_t number,
                      uint32_t prime_count) {
    uint32_t *const id =
        map_get_or_insert(&system->class_ids, solver_get_value(system->solver, category), 0);
    if (*id == RC_NONE) {
        *id = system->classes.count;
        PUSH(system->pool, system->classes,
             (comma_class){
                 {.pool = system->pool}, 0, get_category_shape(system->solver, category).kind});
    }
    comma_class *const class = &system->classes.items[*id];
    put_format(&class->members, "%sx%u", class->size++ ? " = " : "", number);
    for (; prime_count; prime_count--) {
        put_char(&class->members, '\'');
    }
}

/* Walks the type's text and the category together. */
static void add_slot_commas(equation_system *system, numbered_type type, term category,
                            uint32_t prime_count) {
    budget_add_ticks(pool_get_context(system->pool), 16 * (size_t)(type.end - type.start));
    for (const char *cursor = type.start; cursor < type.end; cursor++) {
        if (*cursor == '<') {
            PUSH(system->pool, system->stack, category);
            category = get_category_shape(system->solver, category).argument;
        } else if (*cursor == ',') {
            assert(system->stack.count);
            add_comma(system, LAST(system->stack), type.first++, prime_count);
            category = get_category_shape(system->solver, POP(system->stack)).result;
        }
    }
}

static rc_candidate build_candidate(trace_state *trace, const typed_encoder *encoder,
                                    const rc_grammar *member) {
    memory_pool *const pool = trace->step_pool;
    equation_system system = {encoder->driver.solver, pool, .class_ids.pool = pool};
    for (uint32_t index = 0; index < encoder->items.count; index++) {
        const lexical_item *const item = &encoder->items.items[index];
        for (uint32_t position = 0; position < item->used.count; position++) {
            if (solver_holds(encoder->driver.solver, item->used.items[position])) {
                add_slot_commas(&system, number_item(&trace->numbers, item->word, item->type),
                                get_item_slot(item, position).type, position);
            }
        }
    }
    ARRAY(const char *) equations = {};
    for (uint32_t index = 0; index < system.classes.count; index++) {
        comma_class *const class = &system.classes.items[index];
        const bool has_slash = class->kind == RC_TYPE_FORWARD || class->kind == RC_TYPE_BACKWARD;
        if (has_slash) {
            put_string(&class->members, class->kind == RC_TYPE_FORWARD ? " = /" : " = \\");
        }
        if (has_slash || class->size > 1) {
            PUSH(pool, equations, buffer_get_string(&class->members));
        }
    }
    return (rc_candidate){equations.items, equations.count, member};
}

static bool add_candidate(typed_encoder *encoder, rc_grammar *member, void *data) {
    trace_state *const trace = data;
    pool_adopt(trace->step_pool, member);
    trace->has_more = trace->candidates.count == trace->max_candidates;
    if (!trace->has_more) {
        PUSH(trace->step_pool, trace->candidates, build_candidate(trace, encoder, member));
    }
    return !trace->has_more;
}

static const char *format_sentence(trace_state *trace, const rc_expression *example) {
    buffer out = {.pool = trace->step_pool};
    typed_tokens tokens = {};
    list_typed_tokens(out.pool, &tokens, &trace->space->words, example);
    put_string(&out, example->negative ? "*" : "");
    for (uint32_t index = 0; index < tokens.count; index++) {
        const typed_token current = tokens.items[index];
        const bool is_first_type = !index || tokens.items[index - 1].position != current.position;
        if (is_first_type) {
            put_string(&out, index ? " " : "");
            put_word(&out, rc_symbol_get_name(pool_get_context(out.pool), current.word),
                     CLASS_COLON, "*#");
        }
        put_char(&out, is_first_type ? ':' : '|');
        put_numbered_type(&out, number_item(&trace->numbers, current.word, current.type));
    }
    return buffer_get_string(&out);
}

void trace_typed_learning(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                          uint32_t max_candidates, rc_trace_visitor *visit, void *user) {
    SCOPE(context);
    if (grammars->k == 0) {
        raise_error(context, RC_BAD_ARGUMENT, "a trace needs a class with k > 0");
    }
    const typed_space *const space = typed_space_new(context, sample, grammars);
    trace_state trace = {.numbers = number_commas(get_scratch(context), &space->words, sample)};
    bool has_hypothesis = true;
    for (size_t index = 0; has_hypothesis && index < sample->count; index++) {
        trace = (trace_state){space, trace.numbers, max_candidates, .step_pool = pool_new(context)};
        list_typed_grammars(context, space, index + 1, add_candidate, &trace);
        const rc_expression *const example = &sample->examples[index];
        visit(user,
              &(rc_trace_step){example, format_sentence(&trace, example), trace.candidates.items,
                               trace.candidates.count, trace.has_more});
        has_hypothesis = trace.candidates.count || trace.has_more;
        pool_free(trace.step_pool);
    }
}
