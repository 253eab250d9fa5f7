/* Buszkowski §2 and §4: categorial grammars, GF(D), RG(D) and the k-valued learner. */
#include "reference/naive_out.h"
#include "support/learning.h"
#include "support/problems.h"

#include "automata/automata.h"
#include "grammar/grammar.h"
#include "grammar/language.h"
#include "roughcat/parse.h"

static const char JOAN[] = "(Joan works)2\n(Joan (works hardly)2)2\n";

static bool generates_expression(const rc_grammar *grammar, const char *expression) {
    rc_language *language = nullptr;
    rc_parser *parser = nullptr;
    bool accepted = false;
    assert_ok(rc_language_of_grammar(context, grammar, &language));
    assert_ok(rc_parser_new(context, language, RC_LEVEL_F, &parser));
    assert_ok(rc_parser_accepts(parser, parse_expression(expression), &accepted));
    return accepted;
}

static bool generates_all(const rc_grammar *grammar, const rc_sample *sample) {
    return naive_is_hypothesis(grammar, sample, &(rc_class){.k = RC_UNBOUNDED});
}

TEST(section_2_kazimierz_teaches_excellently) {
    const rc_grammar *const grammar =
        parse_grammar("Kazimierz : PN\nteaches : PN\\S\nexcellently : (PN\\S)\\(PN\\S)\n");
    assert_int_equal(grammar_get_valence(grammar), 1);
    assert_true(generates_expression(grammar, "(Kazimierz teaches)2"));
    assert_true(generates_expression(grammar, "(Kazimierz (teaches excellently)2)2"));
    assert_true(
        generates_expression(grammar, "(Kazimierz ((teaches excellently)2 excellently)2)2"));
    assert_true(generates_expression(grammar, "(Kazimierz ((teaches excellently) excellently))"));
    assert_true(generates_expression(grammar, "Kazimierz teaches excellently excellently"));
    assert_false(generates_expression(grammar, "(Kazimierz teaches)1"));
    assert_false(generates_expression(grammar, "((Kazimierz teaches) excellently)"));
    assert_false(generates_expression(grammar, "Kazimierz excellently teaches"));
}

TEST(section_2_not_needs_two_types) {
    const rc_grammar *const grammar =
        parse_grammar("John : PN\nworks : PN\\S\nman : N\nevery : (S/(PN\\S))/N\n"
                      "hardly : (PN\\S)\\(PN\\S)\n"
                      "not : S/S, ((PN\\S)\\(PN\\S))/((PN\\S)\\(PN\\S))\n");
    const rc_sample *const sample = parse_sample("(not ((every man)1 works)1)1\n"
                                                 "(John (works (not hardly)1)2)2\n");
    assert_int_equal(grammar_get_valence(grammar), 2);
    assert_true(generates_expression(grammar, "(not ((every man) works))"));
    assert_true(generates_expression(grammar, "John works not hardly"));
    assert_true(generates_all(grammar, sample));
    assert_null(learn_rigid_grammar(sample));
}

TEST(section_4_the_general_form_of_joan) {
    assert_variant(compute_general_form(parse_sample(JOAN)),
                   "Joan : x, y\nworks : z, x\\S\nhardly : z\\(y\\S)\n");
}

TEST(section_4_erratum_the_printed_structure_lacks_an_index) {
    rc_language *form = nullptr;
    assert_int_equal(
        rc_build_general_form(context, parse_sample("(Joan (works hardly))2"), nullptr, &form),
        RC_BAD_ARGUMENT);
}

TEST(section_4_the_rigid_grammar_of_joan) {
    assert_string_equal(format_grammar(learn_rigid_grammar(parse_sample(JOAN))),
                        "Joan : x\nworks : x\\S\nhardly : (x\\S)\\(x\\S)\n");
}

/* Random f-structures. */
static const rc_sample *random_positive_sample(uint64_t *seed) {
    const rc_sample *const mixed = random_problem(seed, RC_LEVEL_F)->sample;
    rc_sample *const sample = NEW_OBJECT(context, rc_sample);
    *sample = *mixed;
    while (sample->examples[sample->count - 1].negative) {
        sample->count--;
    }
    return sample;
}

TEST(section_4_the_general_form_generates_d_and_nothing_else) {
    uint64_t seed = 40;
    for (uint32_t round = 0; round < get_round_count(200); round++) {
        const rc_sample *const sample = random_positive_sample(&seed);
        const rc_automaton *listed = nullptr;
        rc_language *const finite = language_of_sample(context, sample);
        assert_ok(rc_language_get_automaton(finite, RC_LEVEL_F, &listed));
        const rc_answer answer = automaton_decide_equality(
            context, compile_grammar(compute_general_form(sample)), listed, RC_SHORT_WITNESS);
        assert_int_equal(answer.verdict, RC_YES);
    }
}

// NOLINTBEGIN(misc-no-recursion): the grammars are tiny

static bool match_type(const rc_grammar *pattern, rc_type type, const rc_grammar *grammar,
                       rc_type target, rc_type *values) {
    const rc_type_node node = pattern->types[type];
    const rc_type_node other = grammar->types[target];
    if (node.kind == RC_TYPE_VARIABLE) {
        values[type] = values[type] == RC_NONE ? target : values[type];
        return values[type] == target;
    }
    if (node.kind == RC_TYPE_ATOM) {
        return target == RC_PRINCIPAL_TYPE;
    }
    return node.kind == other.kind &&
           match_type(pattern, node.result, grammar, other.result, values) &&
           match_type(pattern, node.argument, grammar, other.argument, values);
}

/* Whether the substitution extends to one that takes the pattern's entries from `next` on to
 * entries of the grammar. */
static bool can_embed(memory_pool *pool, const rc_grammar *pattern, uint32_t next,
                      const rc_grammar *grammar, const rc_type *values) {
    bool is_embedded = next == pattern->entry_count;
    for (uint32_t index = 0; !is_embedded && index < grammar->entry_count; index++) {
        rc_type *const extended = pool_copy(pool, values, pattern->type_count, sizeof *values);
        is_embedded = grammar->entries[index].word == pattern->entries[next].word &&
                      match_type(pattern, pattern->entries[next].type, grammar,
                                 grammar->entries[index].type, extended) &&
                      can_embed(pool, pattern, next + 1, grammar, extended);
    }
    return is_embedded;
}

// NOLINTEND(misc-no-recursion)

TEST(lemma_4_1_a_grammar_generates_d_iff_it_holds_an_instance_of_the_general_form) {
    uint64_t seed = 41;
    uint32_t generating_count = 0;
    for (uint32_t round = 0; round < get_round_count(100); round++) {
        const rc_sample *const sample = random_positive_sample(&seed);
        const rc_grammar *const pattern = compute_general_form(sample);
        memory_pool *const pool = pool_new(context);
        for (int attempt = 0; attempt < 30; attempt++) {
            const rc_grammar *const grammar = random_grammar(&seed, 4, 6);
            const bool generated = generates_all(grammar, sample);
            assert_int_equal(generated, can_embed(pool, pattern, 0, grammar,
                                                  pool_allocate_none(pool, pattern->type_count)));
            generating_count += generated;
        }
        pool_free(pool);
    }
    assert_true(generating_count > get_round_count(100));
}

TEST(proposition_4_1_rg_exists_iff_the_types_of_each_word_unify) {
    uint64_t seed = 42;
    uint32_t rigid = 0;
    for (uint32_t round = 0; round < get_round_count(2000); round++) {
        const rc_sample *const sample = random_positive_sample(&seed);
        const naive_out *const out = naive_compute_out(sample, &(rc_class){.k = 1});
        const rc_grammar *const grammar = learn_rigid_grammar(sample);
        assert_int_equal(out->members.count, grammar != nullptr);
        assert_true(!grammar || naive_out_has(out, grammar));
        rigid += grammar != nullptr;
    }
    assert_in_range(rigid, get_round_count(100), get_round_count(1900));
}

TEST(proposition_4_1_rg_has_the_least_rigid_language_that_holds_d) {
    uint64_t seed = 43;
    uint32_t comparison_count = 0;
    for (uint32_t round = 0; round < get_round_count(400); round++) {
        const rc_sample *const sample = random_positive_sample(&seed);
        const rc_grammar *const rigid_grammar = learn_rigid_grammar(sample);
        for (int attempt = 0; rigid_grammar && attempt < 60; attempt++) {
            const rc_grammar *const other = random_grammar(&seed, 4, 1);
            if (generates_all(other, sample)) {
                assert_true(is_grammar_included(rigid_grammar, other, RC_LEVEL_F));
                comparison_count++;
            }
            rc_free(other);
        }
    }
    assert_true(comparison_count > get_round_count(50));
}

TEST(section_4_phi_2_keeps_the_grammar_while_it_generates_the_next_structure) {
    rigid_learner *const learner = train_rigid_learner(parse_sample("(Joan works)2"));
    bool changed = rigid_add_example(learner, parse_expression("(Joan (works hardly)2)2"));
    assert_true(changed);
    changed = rigid_add_example(learner, parse_expression("(Joan ((works hardly)2 hardly)2)2"));
    assert_false(changed);
}

TEST(section_4_s_is_a_constant_to_which_a_variable_may_be_bound) {
    assert_variant(learn_rigid_grammar(parse_sample("a\n(b a)1")), "a : S\nb : S/S\n");
    assert_null(learn_rigid_grammar(parse_sample("a\n(a b)1")));
}

TEST(section_4_the_occurs_check_alone_refutes_a_a) {
    rc_rigid_conflict *const conflict = rigid_explain(train_rigid_learner(parse_sample("(a a)1")));
    assert_true(conflict->circular);
    assert_variant(conflict->types, "a : S/x, x");
}

TEST(section_4_erratum_each_word_is_partitioned_on_its_own) {
    const rc_sample *const sample = parse_sample("a\nb\n(a c)2");
    assert_variant(learn_rigid_grammar(sample), "a, b : S\nc : S\\S\n");
    assert_int_equal(collect_members(create_space(sample, (rc_class){.k = 1})).count, 1);
}

TEST(section_4_psi_skips_a_member_that_is_not_minimal) {
    const rc_space *const space = create_space(parse_sample("a\n(b a)1"), (rc_class){.k = 2});
    const grammar_list members = collect_members(space);
    const grammar_list minimal = collect_minimal_members(space, RC_LEVEL_F, RC_ALL_MINIMAL);
    assert_int_equal(members.count, 2);
    const bool first_is_rigid = grammar_get_valence(members.items[0]) == 1;
    assert_variant(members.items[!first_is_rigid], "a : S\nb : S/S\n");
    assert_variant(members.items[first_is_rigid], "a : S, x\nb : S/x\n");
    assert_int_equal(minimal.count, 1);
    assert_variant(minimal.items[0], "a : S, x\nb : S/x\n");
    assert_variant(collect_minimal_members(space, RC_LEVEL_F, RC_ONE_MINIMAL).items[0],
                   "a : S, x\nb : S/x\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_2_kazimierz_teaches_excellently),
        LIST_TEST(section_2_not_needs_two_types),
        LIST_TEST(section_4_the_general_form_of_joan),
        LIST_TEST(section_4_erratum_the_printed_structure_lacks_an_index),
        LIST_TEST(section_4_the_rigid_grammar_of_joan),
        LIST_TEST(section_4_the_general_form_generates_d_and_nothing_else),
        LIST_TEST(lemma_4_1_a_grammar_generates_d_iff_it_holds_an_instance_of_the_general_form),
        LIST_TEST(proposition_4_1_rg_exists_iff_the_types_of_each_word_unify),
        LIST_TEST(proposition_4_1_rg_has_the_least_rigid_language_that_holds_d),
        LIST_TEST(section_4_phi_2_keeps_the_grammar_while_it_generates_the_next_structure),
        LIST_TEST(section_4_s_is_a_constant_to_which_a_variable_may_be_bound),
        LIST_TEST(section_4_the_occurs_check_alone_refutes_a_a),
        LIST_TEST(section_4_erratum_each_word_is_partitioned_on_its_own),
        LIST_TEST(section_4_psi_skips_a_member_that_is_not_minimal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
