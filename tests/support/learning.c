/* Wrappers of the learning API that fail the test on an error. */
#include "support/learning.h"

#include "automata/automata.h"
#include "reference/naive_out.h"

#include <string.h>

rc_grammar *compute_general_form(const rc_sample *sample) {
    return build_general_form(context, sample);
}

rigid_learner *train_rigid_learner(const rc_sample *sample) {
    rigid_learner *const learner = rigid_new(context);
    for (size_t index = 0; index < sample->count; index++) {
        rigid_add_example(learner, &sample->examples[index]);
    }
    return learner;
}

rc_grammar *learn_rigid_grammar(const rc_sample *sample) {
    rigid_learner *const learner = train_rigid_learner(sample);
    rc_grammar *const grammar = rigid_get_grammar(learner);
    rc_free(learner);
    return grammar;
}

rc_space *create_space(const rc_sample *sample, rc_class grammars) {
    rc_space *space = nullptr;
    assert_ok(rc_space_new(context, sample, &grammars, nullptr, &space));
    return space;
}

typedef struct collection {
    memory_pool *pool;
    grammar_list grammars;
} collection;

static bool collect_member(void *user, rc_language *member) {
    collection *const result = user;
    rc_grammar *copy = nullptr;
    assert_ok(rc_grammar_new(context, rc_language_get_grammar(member), &copy));
    pool_adopt(result->pool, copy);
    PUSH(result->pool, result->grammars, copy);
    return true;
}

grammar_list collect_members(const rc_space *space) {
    collection result = {.pool = get_pool(space)};
    assert_ok(rc_space_list(context, space,
                            &(rc_list_options){.visit = collect_member, .user = &result},
                            &(rc_list_result){}));
    return result.grammars;
}

grammar_list collect_minimal_members(const rc_space *space, rc_level level,
                                     rc_minimal_choice choice) {
    collection result = {.pool = get_pool(space)};
    const rc_list_options options = {collect_member, &result, true, choice, level};
    rc_list_result listed = {};
    assert_ok(rc_space_list(context, space, &options, &listed));
    assert_true(listed.decided);
    return result.grammars;
}

rc_region classify_query(const rc_space *space, const char *query) {
    rc_region region = RC_REGION_UNKNOWN;
    assert_ok(rc_classify(context, space, &(rc_sample){parse_expression(query), 1}, &region));
    return region;
}

bool is_grammar_included(const rc_grammar *first, const rc_grammar *second, rc_level level) {
    const rc_grammar *const grammars[] = {first, second};
    rc_language *languages[2] = {};
    const rc_automaton *automata[2] = {};
    for (size_t index = 0; index < LENGTH(grammars); index++) {
        assert_ok(rc_language_of_grammar(context, grammars[index], &languages[index]));
        assert_ok(rc_language_get_automaton(languages[index], level, &automata[index]));
    }
    const rc_answer answer =
        automaton_decide_inclusion(context, automata[0], automata[1], RC_SHORT_WITNESS);
    rc_free(answer.witness);
    rc_free(languages[0]);
    rc_free(languages[1]);
    return answer.verdict == RC_YES;
}

void assert_variant_at(const rc_grammar *grammar, const char *text, const char *file, int line) {
    rc_grammar expected = *parse_grammar(text);
    memory_pool *const pool = pool_new(context);
    rc_type_node *const types = pool_copy(pool, expected.types, expected.type_count, sizeof *types);
    for (rc_type type = RC_PRINCIPAL_TYPE + 1; type < expected.type_count; type++) {
        types[type].kind = types[type].kind == RC_TYPE_ATOM ? RC_TYPE_VARIABLE : types[type].kind;
    }
    expected.types = types;
    if (!grammar ||
        strcmp(naive_canonical_text(pool, grammar), naive_canonical_text(pool, &expected)) != 0) {
        print_error("expected:\n%s\ngot:\n%s\n", text, grammar ? format_grammar(grammar) : "none");
        fail_test(file, line);
    }
    pool_free(pool);
}
