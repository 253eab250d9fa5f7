/* Lists OUT(D). A check decodes each model's grammar and then rejects the model, so that one run of
 * the solver enumerates all grammars.
 *
 * Many parses can give one grammar, so the blocking clause does not name the model's choices. An
 * option is entailed if the model's categories already satisfy its equation. The clause blocks
 * every model with the same slots, an instance of the same categories, and only entailed options.
 * These options add no equation, so all such models have the same grammar. */
#include "base/budget.h"
#include "base/call.h"
#include "learn/core/renaming.h"
#include "learn/typed/model.h"
#include "solver/instance.h"

typedef struct grammar_lister {
    typed_encoder *encoder;
    variant_set *seen;
    member_consumer *consume;
    void *data;
    term *categories; /* for each constituent, present or not; RC_NONE if it has none */
} grammar_lister;

/* Explains the facts that make the used slots an instance of their current categories. */
static void explain_categories(cdcl_solver *solver, const typed_grammar *model) {
    id_array categories = {};
    for (uint32_t index = 0; index < model->entries.count; index++) {
        solver_explain_literal(solver, model->entries.items[index].source.used);
        PUSH(get_pool(model), categories, model->entries.items[index].source.type);
    }
    explain_instance(solver, get_pool(model), &categories);
}

/* The category that an option gives its constituent without a new equation, or RC_NONE. */
static term get_entailed_category(const grammar_lister *lister, const constituent *parent,
                                  uint32_t option) {
    const typed_encoder *const encoder = lister->encoder;
    cdcl_solver *const solver = encoder->driver.solver;
    if (parent->item != RC_NONE) {
        const search_slot slot = get_item_slot(&encoder->items.items[parent->item], option);
        return solver_holds(solver, slot.used) ? solver_get_value(solver, slot.type) : RC_NONE;
    }
    const reduction step = encoder->reductions.items[parent->first_reduction + option];
    if (lister->categories[step.functor] == RC_NONE) {
        return RC_NONE;
    }
    const type_shape functor = get_category_shape(solver, lister->categories[step.functor]);
    const bool applies =
        functor.kind == get_slash_kind(step.slash) &&
        solver_get_value(solver, functor.argument) == lister->categories[step.argument];
    return applies ? solver_get_value(solver, functor.result) : RC_NONE;
}

/* Explains that no option is chosen unless it is entailed. An absent constituent with an unbound
 * category gets the category of its first entailed option. */
static void explain_entailed_options(grammar_lister *lister) {
    cdcl_solver *const solver = lister->encoder->driver.solver;
    for (uint32_t index = lister->encoder->constituents.count; index--;) {
        const constituent *const parent = &lister->encoder->constituents.items[index];
        budget_add_ticks(get_context(lister->encoder), 16 * (size_t)parent->option_count);
        const bool is_unbound = !solver_holds(solver, parent->present) &&
                                solver_get_shape(solver, parent->category).label == RC_NONE;
        term *const category = &lister->categories[index];
        *category = is_unbound ? RC_NONE : solver_get_value(solver, parent->category);
        for (uint32_t option = 0; option < parent->option_count; option++) {
            const term entailed = get_entailed_category(lister, parent, option);
            *category = *category == RC_NONE ? entailed : *category;
            if (entailed == RC_NONE || entailed != *category) {
                solver_explain_literal(
                    solver, negate_literal(get_option_literal(parent->first_option, option)));
            }
        }
    }
}

static void consume_model(cdcl_solver *solver, void *data) {
    grammar_lister *const lister = data;
    typed_grammar *const model = decode_typed_model(lister->encoder, nullptr);
    explain_categories(solver, model);
    explain_entailed_options(lister);
    rc_grammar *const member = create_typed_hypothesis(model);
    if (!variant_set_add_grammar(lister->seen, member)) {
        rc_free(member);
    } else if (!lister->consume(lister->encoder, member, lister->data)) {
        return;
    }
    solver_reject_model(solver);
}

void list_typed_grammars(rc_context *context, const typed_space *space, size_t count,
                         member_consumer *consume, void *data) {
    typed_encoder *const encoder = typed_encoder_new(context, space);
    for (size_t index = 0; index < count; index++) {
        encode_typed_example(encoder, &space->space.sample->examples[index], TRUE_LITERAL);
    }
    grammar_lister lister = {encoder, variant_set_new(get_pool(encoder)), consume, data,
                             .categories =
                                 ALLOCATE(get_pool(encoder), term, encoder->constituents.count)};
    solver_add_check(encoder->driver.solver, consume_model, &lister);
    solver_solve(encoder->driver.solver, nullptr, 0, UNLIMITED_CONFLICTS);
    rc_free(encoder);
}
