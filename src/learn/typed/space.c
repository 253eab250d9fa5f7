/* The hypothesis space of a typed sample: its implementation of space_methods. */
#include "base/call.h"
#include "grammar/semantics/types.h"
#include "learn/typed/model.h"
#include "learn/typed/typed.h"

static void *open_searcher(rc_context *context, const rc_space *space) {
    return typed_encoder_open(context, (const typed_space *)space);
}

static bool try_find_hypothesis(void *searcher, const rc_sample *extra, uint64_t conflict_limit,
                                rc_language **hypothesis) {
    rc_grammar *grammar = nullptr;
    const solver_answer result = typed_encoder_solve(searcher, extra, conflict_limit, &grammar);
    *hypothesis = grammar ? wrap_grammar_as_hypothesis(get_context(searcher), grammar) : nullptr;
    return result != ANSWER_UNKNOWN;
}

static void extract_space_core(void *searcher, const rc_sample *extra, memory_pool *pool,
                               id_array *examples) {
    *examples = typed_encoder_extract_core(searcher, extra, pool);
}

static bool forward_member(typed_encoder *encoder, rc_grammar *member, void *data) {
    listing *const members = data;
    return members->take(members, wrap_grammar_as_hypothesis(get_context(encoder), member));
}

static void list_members(rc_context *context, const rc_space *space, listing *members) {
    list_typed_grammars(context, (const typed_space *)space, space->sample->count, forward_member,
                        members);
}

static bool generates_expression(const rc_space *, rc_language *hypothesis,
                                 const rc_expression *expression) {
    rc_context *const context = get_context(hypothesis);
    const typed_grammar *const model = find_typed_model(rc_language_get_grammar(hypothesis));
    if (!model) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "the hypothesis has no semantic types: it was not learned from a typed sample");
    }
    typed_parser *const parser = typed_parser_new(context, model);
    const bool accepted = typed_parser_accepts(parser, expression);
    rc_free(parser);
    return accepted;
}

static const space_methods METHODS = {open_searcher, try_find_hypothesis, extract_space_core,
                                      list_members, .generates = generates_expression};

typed_space *typed_space_new(rc_context *context, const rc_sample *sample,
                             const rc_class *grammars) {
    reject_terms(context, sample);
    typed_space *const space = NEW_OBJECT(context, typed_space);
    memory_pool *const pool = get_pool(space);
    *space = (typed_space){{&METHODS, sample},
                           .grammars = *grammars,
                           .entity = semantic_type_intern(context, "e", 1),
                           .bounds.pool = pool,
                           .known_counts.pool = pool};
    space->words = vocabulary_new(pool, sample, grammars->meanings);
    for (uint32_t index = 0; index < grammars->bound_count; index++) {
        *map_get_or_insert(&space->bounds, grammars->bounds[index].word, 0) = index;
    }
    for (uint32_t index = 0; grammars->known && index < grammars->known->entry_count; index++) {
        uint32_t *const count =
            map_get_or_insert(&space->known_counts, grammars->known->entries[index].word, 0);
        *count = *count == RC_NONE ? 1 : *count + 1;
    }
    return space;
}

bool is_typed_problem(const rc_sample *sample, const rc_class *grammars) {
    return grammars->meanings || rc_sample_is_typed(sample);
}

rc_space *create_typed_space(rc_context *context, const rc_sample *sample,
                             const rc_class *grammars) {
    return &typed_space_new(context, sample, grammars)->space;
}
