/* Buszkowski §5 for categorial grammars: OUT(D), and the lower and upper approximations. */
#include "grammar/grammar.h"
#include "reference/naive_out.h"
#include "support/learning.h"
#include "support/problems.h"

#include "automata/automata.h"
#include "base/buffer.h"
#include "base/call.h"

#define KAZIMIERZ                                                                                  \
    "(Kazimierz teaches)2\n"                                                                       \
    "(Kazimierz (teaches (a logician)1)1)2\n"                                                      \
    "((a logician)1 (teaches Kazimierz)1)2\n"

/* Two types for `teaches`, and one for every other word. */
static rc_space *create_kazimierz_space(const char *sample) {
    const rc_bound bound = {intern_symbol("teaches", 0), 2};
    const rc_bound *const bounds = pool_copy(get_scratch(context), &bound, 1, sizeof bound);
    return create_space(parse_sample(sample),
                        (rc_class){.k = 1, .bounds = bounds, .bound_count = 1});
}

/* The first equality of Theorem 5.1. */
static const rc_automaton *compute_meet(grammar_list members) {
    rc_automaton *meet = compile_grammar(members.items[0]);
    for (uint32_t index = 1; index < members.count; index++) {
        assert_ok(rc_automaton_meet(context, meet, compile_grammar(members.items[index]), &meet));
        assert_ok(rc_automaton_minimize(context, meet, &meet));
    }
    return meet;
}

static bool are_equal(const rc_automaton *first, const rc_automaton *second) {
    const rc_answer answer = automaton_decide_equality(context, first, second, RC_SHORT_WITNESS);
    return answer.verdict == RC_YES;
}

static const rc_automaton *compile_finite_language(const char *sample) {
    return compile_grammar(compute_general_form(parse_sample(sample)));
}

TEST(section_5_the_order_of_types) {
    static const char *const BY_ORDER[] = {"a : p", "a : (p\\S)/p", "a : S/(p\\S)",
                                           "a : ((p/q)\\S)\\S"};
    for (uint32_t expected = 0; expected < LENGTH(BY_ORDER); expected++) {
        uint32_t order = RC_NONE;
        order = grammar_compute_order(context, parse_grammar(BY_ORDER[expected]));
        assert_int_equal(order, expected);
    }
}

TEST(section_5_erratum_the_general_form_of_kazimierz) {
    assert_variant(compute_general_form(parse_sample(KAZIMIERZ)),
                   "Kazimierz : x, y, z\nteaches : x\\S, (y\\S)/u, (w\\S)/z\n"
                   "logician : p, q\na : u/p, w/q\n");
}

TEST(section_5_the_first_two_types_of_teaches_do_not_unify) {
    rc_rigid_conflict *const conflict = rigid_explain(train_rigid_learner(parse_sample(KAZIMIERZ)));
    assert_variant(conflict->types, "teaches : x\\S, (x\\S)/u");
    assert_int_equal(conflict->lines.count, 2);
    assert_int_equal(conflict->lines.examples[1].line, 2);
}

TEST(section_5_out_is_the_one_grammar_h) {
    const grammar_list members = collect_members(create_kazimierz_space(KAZIMIERZ));
    assert_int_equal(members.count, 1);
    assert_variant(members.items[0],
                   "Kazimierz : x\nteaches : x\\S, (x\\S)/x\nlogician : p\na : x/p\n");
}

TEST(section_5_la_has_six_structures) {
    assert_true(are_equal(compute_meet(collect_members(create_kazimierz_space(KAZIMIERZ))),
                          compile_finite_language(KAZIMIERZ
                                                  "((a logician)1 teaches)2\n"
                                                  "(Kazimierz (teaches Kazimierz)1)2\n"
                                                  "((a logician)1 (teaches (a logician)1)1)2\n")));
}

TEST(section_5_teaches_kazimierz_is_outside_ua) {
    assert_int_equal(classify_query(create_kazimierz_space(KAZIMIERZ), "(teaches Kazimierz)1"),
                     RC_IMPOSSIBLE);
    assert_int_equal(
        collect_members(create_kazimierz_space(KAZIMIERZ "(teaches Kazimierz)1")).count, 0);
}

TEST(section_5_a_logician_is_in_ua_until_a_negative_example_removes_it) {
    assert_int_equal(classify_query(create_kazimierz_space(KAZIMIERZ), "(a logician)1"),
                     RC_POSSIBLE);
    const rc_space *const constrained = create_kazimierz_space(KAZIMIERZ "*(a logician)1");
    assert_int_equal(classify_query(constrained, "(a logician)1"), RC_IMPOSSIBLE);
    assert_int_equal(classify_query(constrained, "Kazimierz"), RC_IMPOSSIBLE);
}

TEST(section_5_erratum_the_printed_negative_example_excludes_nothing) {
    assert_int_equal(
        classify_query(create_kazimierz_space(KAZIMIERZ "*(a logician)2"), "(a logician)1"),
        RC_POSSIBLE);
}

TEST(section_5_la_is_d_for_all_grammars_and_for_all_of_an_order) {
    static const char SAMPLE[] = "(Joan works)2\n(Joan (works hardly)2)2\n";
    static const rc_class CLASSES[] = {{.k = RC_UNBOUNDED},
                                       {.k = RC_UNBOUNDED, .limits_order = true, .max_order = 1}};
    for (size_t index = 0; index < LENGTH(CLASSES); index++) {
        const rc_space *const space = create_space(parse_sample(SAMPLE), CLASSES[index]);
        assert_true(
            are_equal(compute_meet(collect_members(space)), compile_finite_language(SAMPLE)));
        assert_int_equal(classify_query(space, "(Joan works)2"), RC_CERTAIN);
        assert_int_equal(classify_query(space, "(Joan ((works hardly)2 hardly)2)2"), RC_POSSIBLE);
    }
}

/* The approximations are defined by all hypotheses. These are drawn at random, not from OUT(D). */
static void for_random_hypotheses(rc_level level, void (*check)(const problem *, const rc_space *,
                                                                const rc_grammar *)) {
    uint64_t seed = 50 + level;
    uint32_t hypothesis_count = 0;
    for (uint32_t round = 0; round < get_round_count(200); round++) {
        const problem *const instance = random_problem(&seed, level);
        const rc_space *const space = create_space(instance->sample, instance->grammars);
        for (int attempt = 0; !instance->grammars.known && attempt < 40; attempt++) {
            const rc_grammar *const grammar = random_grammar(&seed, 5, instance->grammars.k);
            if (naive_is_hypothesis(grammar, instance->sample, &instance->grammars)) {
                check(instance, space, grammar);
                hypothesis_count++;
                attempt += 15;
            }
            rc_free(grammar);
        }
        rc_free(space);
    }
    assert_true(hypothesis_count > get_round_count(20));
}

static void assert_between_la_and_ua(const problem *instance, const rc_space *space,
                                     const rc_grammar *hypothesis) {
    rc_region *const regions = ALLOCATE(get_pool(space), rc_region, instance->queries->count);
    assert_ok(rc_classify(context, space, instance->queries, regions));
    for (size_t index = 0; index < instance->queries->count; index++) {
        const bool generated = naive_generates(hypothesis, &instance->queries->examples[index]);
        assert_int_not_equal(regions[index], generated ? RC_IMPOSSIBLE : RC_CERTAIN);
    }
}

TEST(theorem_5_1_every_hypothesis_lies_between_la_and_ua) {
    for_random_hypotheses(RC_LEVEL_F, assert_between_la_and_ua);
}

TEST(theorem_5_1_la_is_the_meet_of_out_and_ua_has_a_nonempty_out) {
    uint64_t seed = 51;
    for (uint32_t round = 0; round < get_round_count(150); round++) {
        const problem *const instance = random_problem(&seed, RC_LEVEL_F);
        const rc_space *const space = create_space(instance->sample, instance->grammars);
        const grammar_list members = collect_members(space);
        if (!members.count || members.count > 50) {
            continue;
        }
        tree_acceptor *const lower = acceptor_new(context, compute_meet(members));
        for (size_t index = 0; index < instance->queries->count; index++) {
            buffer extended = {.pool = get_pool(instance)};
            const char *const query = format_expression(&instance->queries->examples[index]);
            for (size_t line = 0; line < instance->sample->count; line++) {
                put_format(&extended, "%s\n", format_expression(&instance->sample->examples[line]));
            }
            put_string(&extended, query);
            const rc_region region = classify_query(space, query);
            const bool in_meet = acceptor_accepts(lower, &instance->queries->examples[index]);
            assert_int_equal(region == RC_CERTAIN, in_meet);
            assert_int_equal(region != RC_IMPOSSIBLE,
                             naive_has_hypothesis(parse_sample(buffer_get_string(&extended)),
                                                  &instance->grammars));
        }
    }
}

TEST(theorem_5_1_la_is_not_the_language_of_a_best_hypothesis) {
    const rc_space *const space =
        create_space(parse_sample("(a (a (a (a b)1)1)1)1"), (rc_class){.k = 2});
    const grammar_list minimal = collect_minimal_members(space, RC_LEVEL_F, RC_ALL_MINIMAL);
    const rc_automaton *const even = compile_grammar(parse_grammar("a : S/x, x/S\nb : S"));
    const rc_automaton *const positive = compile_grammar(parse_grammar("a : S/x, x/x\nb : x"));
    assert_int_equal(minimal.count, 2);
    const bool even_first = are_equal(compile_grammar(minimal.items[0]), even);
    assert_true(are_equal(compile_grammar(minimal.items[!even_first]), even));
    assert_true(are_equal(compile_grammar(minimal.items[even_first]), positive));
    assert_true(are_equal(compute_meet(collect_members(space)),
                          compile_grammar(parse_grammar("a : S/x, x/S, x/y\nb : y"))));
}

TEST(proposition_5_1_la_reaches_the_language_and_stays_there) {
    static const char *const TEXT[] = {"b", "(a (a b)1)1", "(a (a (a (a b)1)1)1)1",
                                       "(a (a (a (a (a (a b)1)1)1)1)1)1",
                                       "(a (a (a (a (a (a (a (a b)1)1)1)1)1)1)1)1"};
    const rc_automaton *const language = compile_grammar(parse_grammar("a : S/x, x/S\nb : S"));
    buffer text = {.pool = get_scratch(context)};
    for (size_t index = 0; index < LENGTH(TEXT); index++) {
        put_format(&text, "%s\n", TEXT[index]);
        const rc_space *const space =
            create_space(parse_sample(buffer_get_string(&text)), (rc_class){.k = 2});
        assert_int_equal(are_equal(compute_meet(collect_members(space)), language), index >= 2);
    }
}

static void assert_out_generates_d(const problem *instance, const rc_space *space,
                                   const rc_grammar *) {
    const grammar_list members = collect_members(space);
    assert_true(members.count > 0);
    for (uint32_t index = 0; index < members.count; index++) {
        assert_true(
            naive_is_hypothesis(members.items[index], instance->sample, &instance->grammars));
    }
}

TEST(al1_every_member_of_out_generates_d) {
    for_random_hypotheses(RC_LEVEL_F, assert_out_generates_d);
    for_random_hypotheses(RC_LEVEL_STRING, assert_out_generates_d);
}

static void assert_some_member_included(const problem *instance, const rc_space *space,
                                        const rc_grammar *hypothesis) {
    const grammar_list members = collect_members(space);
    for (uint32_t index = 0; index < members.count; index++) {
        if (is_grammar_included(members.items[index], hypothesis, RC_LEVEL_F)) {
            return;
        }
    }
    fail_msg("no member is below\n%sfor\n%s", format_grammar(hypothesis), instance->description);
}

TEST(al2_some_member_of_out_lies_below_each_hypothesis) {
    for_random_hypotheses(RC_LEVEL_F, assert_some_member_included);
    for_random_hypotheses(RC_LEVEL_STRING, assert_some_member_included);
}

TEST(theorem_5_3_every_hypothesis_lies_between_la_and_ua) {
    for_random_hypotheses(RC_LEVEL_P, assert_between_la_and_ua);
    for_random_hypotheses(RC_LEVEL_STRING, assert_between_la_and_ua);
}

static void assert_certain_without_certain_structure(const rc_space *space, const char *query) {
    assert_int_equal(classify_query(space, query), RC_CERTAIN);
    const grammar_list members = collect_members(space);
    const naive_structures structures =
        naive_list_structures(get_pool(space), parse_expression(query));
    for (uint32_t structure = 0; structure < structures.count; structure++) {
        uint32_t generating_count = 0;
        for (uint32_t index = 0; index < members.count; index++) {
            generating_count += naive_generates_any(
                members.items[index], (naive_structures){structures.items + structure, 1, 1});
        }
        assert_true(generating_count < members.count);
    }
}

TEST(theorem_5_3_a_p_structure_is_certain_though_none_of_its_f_structures_is) {
    assert_certain_without_certain_structure(
        create_space(parse_sample("c\n(a c)2\n(a (a c)1)2"), (rc_class){.k = 2}), "(a (a (a c)))");
}

TEST(theorem_5_3_a_string_is_certain_though_none_of_its_f_structures_is) {
    assert_certain_without_certain_structure(
        create_space(parse_sample("a\n(a a)1\n(a a)2"), (rc_class){.k = 3}), "a a a");
}

static const char *format_counted_string(uint32_t a, uint32_t b, uint32_t c) {
    buffer text = {.pool = get_scratch(context)};
    put_format(&text, "%.*sm %.*sn %.*s", (int)(2 * a), "a a a a ", (int)(2 * b), "b b b b ",
               (int)(2 * c), "c c c c ");
    return buffer_get_string(&text);
}

/* The paper asks for an LA that is not context-free. This one looks like a^i m b^i n c^i. */
TEST(theorem_5_3_la_of_strings_counts_three_letters_at_once) {
    const rc_space *const space =
        create_space(parse_sample("m n\na m b n c\na a m b b n c c"), (rc_class){.k = 1});
    const grammar_list members = collect_members(space);
    assert_int_equal(members.count, 204);
    assert_int_equal(classify_query(space, format_counted_string(3, 3, 3)), RC_CERTAIN);
    assert_int_equal(classify_query(space, format_counted_string(3, 3, 2)), RC_POSSIBLE);
    assert_int_equal(classify_query(space, format_counted_string(2, 3, 3)), RC_POSSIBLE);
    assert_int_equal(classify_query(space, format_counted_string(3, 2, 3)), RC_POSSIBLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_5_the_order_of_types),
        LIST_TEST(section_5_erratum_the_general_form_of_kazimierz),
        LIST_TEST(section_5_the_first_two_types_of_teaches_do_not_unify),
        LIST_TEST(section_5_out_is_the_one_grammar_h),
        LIST_TEST(section_5_la_has_six_structures),
        LIST_TEST(section_5_teaches_kazimierz_is_outside_ua),
        LIST_TEST(section_5_a_logician_is_in_ua_until_a_negative_example_removes_it),
        LIST_TEST(section_5_erratum_the_printed_negative_example_excludes_nothing),
        LIST_TEST(section_5_la_is_d_for_all_grammars_and_for_all_of_an_order),
        LIST_TEST(theorem_5_1_every_hypothesis_lies_between_la_and_ua),
        LIST_TEST(theorem_5_1_la_is_the_meet_of_out_and_ua_has_a_nonempty_out),
        LIST_TEST(theorem_5_1_la_is_not_the_language_of_a_best_hypothesis),
        LIST_TEST(proposition_5_1_la_reaches_the_language_and_stays_there),
        LIST_TEST(al1_every_member_of_out_generates_d),
        LIST_TEST(al2_some_member_of_out_lies_below_each_hypothesis),
        LIST_TEST(theorem_5_3_every_hypothesis_lies_between_la_and_ua),
        LIST_TEST(theorem_5_3_a_p_structure_is_certain_though_none_of_its_f_structures_is),
        LIST_TEST(theorem_5_3_a_string_is_certain_though_none_of_its_f_structures_is),
        LIST_TEST(theorem_5_3_la_of_strings_counts_three_letters_at_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
