/* Buszkowski §2: the languages of categorial grammars are those of finite index and bounded degree.
 */
#include "automata/automata.h"
#include "automata/enumeration/enumeration.h"
#include "grammar/language.h"
#include "support/random.h"

static const char KAZIMIERZ[] = "Kazimierz : PN\nteaches : PN\\S\nexcellently : (PN\\S)\\(PN\\S)";

static const rc_automaton *compile_sample(const char *text) {
    rc_language *const language = language_of_sample(context, parse_sample(text));
    const rc_automaton *automaton = nullptr;
    assert_ok(rc_language_get_automaton(language, rc_language_get_level(language), &automaton));
    return automaton;
}

static rc_degree get_degree(const rc_automaton *automaton, rc_degree_kind kind) {
    rc_degree degree;
    assert_ok(rc_automaton_compute_degree(context, automaton, kind, &degree));
    return degree;
}

static const rc_automaton *project_structures(const rc_automaton *automaton) {
    return automaton_project(context, automaton);
}

/* By the definition, on one tree. */
static uint32_t compute_tree_degree(const rc_expression *tree, rc_degree_kind kind) {
    uint32_t *const branches = test_calloc(tree->length, sizeof *branches);
    uint32_t depth = 0;
    uint32_t degree = 0;
    for (uint32_t index = 0; index < tree->length; index++) {
        const rc_node node = tree->nodes[index];
        depth -= node.parts;
        uint32_t branch = node.parts ? UINT32_MAX : 0;
        for (uint32_t part = 0; part < node.parts; part++) {
            const bool counts = kind == RC_DEGREE || part == (node.symbol == RC_BACKWARD);
            branch =
                counts && branches[depth + part] < branch ? branches[depth + part] + 1 : branch;
        }
        branches[depth++] = branch;
        degree = branch > degree ? branch : degree;
    }
    test_free(branches);
    return degree;
}

TEST(section_2_the_degrees_of_v_and_vw_and_vw_vw) {
    assert_int_equal(get_degree(compile_sample("v"), RC_DEGREE).value, 0);
    assert_int_equal(get_degree(compile_sample("(v w)"), RC_DEGREE).value, 1);
    assert_int_equal(get_degree(compile_sample("((v w) (v' w'))"), RC_DEGREE).value, 2);
}

TEST(section_2_the_degree_is_that_of_the_deepest_substructure) {
    assert_int_equal(get_degree(compile_sample("(u ((v w) (v w)))"), RC_DEGREE).value, 2);
}

TEST(section_2_the_functor_degree_counts_functor_branches_only) {
    const rc_automaton *const structure = compile_sample("(((f a)1 b)1 c)1");
    assert_int_equal(get_degree(structure, RC_DEGREE).value, 1);
    assert_int_equal(get_degree(structure, RC_FUNCTOR_DEGREE).value, 3);
}

/* Kazimierz, the verb phrases, excellently, the sentences, and the structures in no sentence. */
TEST(section_2_the_index_of_kazimierz_teaches_excellently) {
    const rc_automaton *const automaton = compile_grammar(parse_grammar(KAZIMIERZ));
    uint32_t index = automaton_compute_index(context, automaton);
    assert_int_equal(index, 5);
    assert_int_equal(get_degree(automaton, RC_FUNCTOR_DEGREE).value, 2);
}

/* S -> S S | a has every p-structure, so its index is 1. */
TEST(section_2_categorial_p_languages_are_a_proper_subclass_of_the_context_free) {
    const rc_automaton *const all =
        parse_timbuk("Ops Final States s Transitions a -> s pa(s,s) -> s");
    uint32_t index = automaton_compute_index(context, all);
    assert_int_equal(index, 1);
    rc_grammar *grammar = nullptr;
    assert_int_equal(rc_automaton_to_grammar(context, all, &grammar), RC_NOT_EXPRESSIBLE);
    assert_contains(rc_context_error(context)->message, "(((a a) (a a)) ((a a) (a a)))");
}

TEST(section_2_an_f_language_may_lack_a_grammar_that_its_p_language_has) {
    const rc_automaton *const left_branching =
        parse_timbuk("Ops Final States s Transitions a -> s b -> t fa(s,t) -> s");
    rc_grammar *grammar = nullptr;
    assert_int_equal(rc_automaton_to_grammar(context, left_branching, &grammar),
                     RC_NOT_EXPRESSIBLE);
    assert_contains(rc_context_error(context)->message, "(((a b)1 b)1 b)1");
    assert_ok(rc_automaton_to_grammar(context, project_structures(left_branching), &grammar));
    assert_string_equal(format_grammar(grammar), "a : S\nb : S\\S\n");
}

/* A bound holds for the short members, and an unbounded degree has a witness among the members. */
static void check_degree(const rc_automaton *automaton, rc_degree_kind kind, rc_degree degree) {
    if (!degree.bounded) {
        tree_acceptor *const acceptor = acceptor_new(context, automaton);
        const bool accepted = acceptor_accepts(acceptor, degree.witness);
        assert_true(accepted && compute_tree_degree(degree.witness, kind) >= degree.value);
        return;
    }
    rc_enumeration *enumeration = enumeration_new(context, automaton, RC_LEVEL_F, 12);
    uint64_t seed = 0;
    for (int remaining = 20; remaining > 0; remaining--) {
        const rc_expression *member = nullptr;
        assert_ok(rc_enumeration_sample(enumeration, &seed, &member));
        assert_true(!member || compute_tree_degree(member, kind) <= degree.value);
    }
}

static const rc_automaton *random_f_language(uint64_t *seed) {
    const rc_automaton *const structures =
        parse_timbuk("Ops Final States s Transitions a -> s b -> s fa(s,s) -> s ba(s,s) -> s");
    rc_automaton *language = nullptr;
    assert_ok(rc_automaton_meet(context, random_automaton(seed, 5, 20, 2), structures, &language));
    return language;
}

static void check_characterisation(rc_degree_kind kind) {
    uint64_t seed = kind;
    uint32_t outcomes[2] = {};
    for (uint32_t round = get_round_count(600); round-- > 0;) {
        const rc_automaton *language = random_f_language(&seed);
        language = kind == RC_DEGREE ? project_structures(language) : language;
        const rc_degree degree = get_degree(language, kind);
        check_degree(language, kind, degree);
        rc_grammar *grammar = nullptr;
        assert_int_equal(rc_automaton_to_grammar(context, language, &grammar),
                         degree.bounded ? RC_OK : RC_NOT_EXPRESSIBLE);
        if (degree.bounded) {
            const rc_automaton *const compiled = compile_grammar(grammar);
            const rc_answer same = automaton_decide_equality(
                context, kind == RC_DEGREE ? project_structures(compiled) : compiled, language,
                RC_SHORT_WITNESS);
            assert_int_equal(same.verdict, RC_YES);
        }
        outcomes[degree.bounded] += degree.value > 0;
    }
    assert_true(outcomes[false] > 20 && outcomes[true] > 20);
}

TEST(section_2_a_p_language_has_a_grammar_iff_its_degree_is_bounded) {
    check_characterisation(RC_DEGREE);
}

TEST(section_2_an_f_language_has_a_grammar_iff_its_functor_degree_is_bounded) {
    check_characterisation(RC_FUNCTOR_DEGREE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_2_the_degrees_of_v_and_vw_and_vw_vw),
        LIST_TEST(section_2_the_degree_is_that_of_the_deepest_substructure),
        LIST_TEST(section_2_the_functor_degree_counts_functor_branches_only),
        LIST_TEST(section_2_the_index_of_kazimierz_teaches_excellently),
        LIST_TEST(section_2_categorial_p_languages_are_a_proper_subclass_of_the_context_free),
        LIST_TEST(section_2_an_f_language_may_lack_a_grammar_that_its_p_language_has),
        LIST_TEST(section_2_a_p_language_has_a_grammar_iff_its_degree_is_bounded),
        LIST_TEST(section_2_an_f_language_has_a_grammar_iff_its_functor_degree_is_bounded),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
