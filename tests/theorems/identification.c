/* Learning in the limit: Buszkowski §3, the end of §4, and Theorem 5.2. */

#include "automata/automata.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/interner.h"
#include "learn/identification/enumerator.h"
#include "learn/identification/target.h"
#include "learn/version_space/version_space.h"
#include "support/learning.h"

static const char A_STAR_B[] = "a : S/S\nb : S\n";

static bool are_equal(const rc_automaton *first, const rc_automaton *second) {
    const rc_answer answer = automaton_decide_equality(context, first, second, RC_SHORT_WITNESS);
    return answer.verdict == RC_YES;
}

static bool has_language(const rc_grammar *grammar, const char *text) {
    return are_equal(compile_grammar(grammar), compile_grammar(parse_grammar(text)));
}

/* The meet so far is NULL at first. */
static const rc_automaton *meet_with(const rc_automaton *previous_meet, const rc_grammar *grammar) {
    rc_automaton *meet = compile_grammar(grammar);
    if (previous_meet) {
        assert_ok(rc_automaton_meet(context, previous_meet, meet, &meet));
    }
    assert_ok(rc_automaton_minimize(context, meet, &meet));
    return meet;
}

/* The structures of a^n b, for the digits n. */
static rc_sample *create_powers_sample(const char *digits) {
    buffer text = {.pool = pool_new(context)};
    for (; *digits; digits++) {
        for (char remaining = *digits; remaining > '0'; remaining--) {
            put_string(&text, "(a ");
        }
        put_char(&text, 'b');
        for (char remaining = *digits; remaining > '0'; remaining--) {
            put_string(&text, ")1");
        }
        put_char(&text, '\n');
    }
    return parse_sample(buffer_get_string(&text));
}

/* ---- Kanazawa's reduction ---- */

/* RG of the sample in which bit i of the choice turns word i into its second copy, with the copies
 * joined again; or NULL. */
static rc_grammar *learn_through_copies(const char *sample, uint32_t choice) {
    char *const text = pool_copy_string(pool_new(context), sample);
    for (char *word = strpbrk(text, "ab"); word; word = strpbrk(word + 1, "ab"), choice /= 2) {
        *word = (char)(choice % 2 ? *word - 'a' + 'A' : *word);
    }
    const rc_grammar *const rigid = learn_rigid_grammar(parse_sample(text));
    if (!rigid) {
        return nullptr;
    }
    rc_entry *const entries =
        pool_copy(get_pool(rigid), rigid->entries, rigid->entry_count, sizeof *entries);
    for (uint32_t index = 0; index < rigid->entry_count; index++) {
        const bool is_a = strchr("aA", *rc_symbol_get_name(context, entries[index].word));
        entries[index].word = intern_symbol(is_a ? "a" : "b", 0);
    }
    rc_grammar *joined = nullptr;
    assert_ok(rc_grammar_new(
        context, &(rc_grammar){rigid->type_count, rigid->entry_count, rigid->types, entries},
        &joined));
    return joined;
}

/* L_f(G_2) is the inverse image of L_f(G_1) over two copies of each word. So a sample has a
 * 2-valued grammar just if some choice of copies has a rigid one, and LA is the meet of those. */
static bool agrees_with_rigid_grammars(const char *text, uint32_t words) {
    const rc_automaton *meet = nullptr;
    for (uint32_t choice = 0; choice < 1U << words; choice++) {
        const rc_grammar *const joined = learn_through_copies(text, choice);
        meet = joined ? meet_with(meet, joined) : meet;
    }
    const rc_sample *const sample = parse_sample(text);
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, &(rc_class){.k = 2}, nullptr, &learned));
    assert_int_equal(learned->grammar != nullptr, meet != nullptr);
    if (meet) {
        rc_language *first = nullptr;
        assert_ok(rc_language_of_grammar(context, learned->grammar, &first));
        rc_automaton *const lower = compute_lower_approximation(
            context, create_space(sample, (rc_class){.k = 2}), first, (rc_lower_options){});
        assert_true(are_equal(lower, meet));
    }
    return meet;
}

TEST(kanazawa_reduces_two_valued_grammars_to_rigid_ones) {
    assert_true(agrees_with_rigid_grammars("(a (a (a (a b)1)1)1)1", 5));
    assert_false(agrees_with_rigid_grammars("a\n(a b)1\n(b a)2", 5));
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(20); round++) {
        char text[] = "(w (w w)i)i\n((w w)i w)i\nw\n";
        for (char *open = strpbrk(text, "wi"); open; open = strpbrk(open, "wi")) {
            *open = (*open == 'w' ? "ab" : "12")[random_below(&seed, 2)];
        }
        agrees_with_rigid_grammars(text, 7);
    }
}

/* ---- Theorem 5.2, with OUT as the approximate learning function ---- */

static const rc_automaton *compute_meet_of_out(const rc_sample *text, size_t prefix,
                                               rc_class grammars) {
    const rc_sample seen = {text->examples, prefix};
    const grammar_list members = collect_members(create_space(&seen, grammars));
    const rc_automaton *meet = nullptr;
    for (uint32_t index = 0; index < members.count; index++) {
        meet = meet_with(meet, members.items[index]);
    }
    return meet;
}

TEST(theorem_5_2_out_learns_a_class_with_condition_d) {
    /* Among 2-valued languages, a*b is the least that has n = 0, 1, 2, or n = 0, 3. */
    static const struct {
        const char *text;
        size_t point;
    } TEXTS[] = {{"012345", 3}, {"3012", 2}, {"24630", 5}, {"02461", 5}};
    const rc_automaton *const target = compile_grammar(parse_grammar(A_STAR_B));
    for (size_t index = 0; index < LENGTH(TEXTS); index++) {
        const rc_sample *const text = create_powers_sample(TEXTS[index].text);
        for (size_t prefix = 1; prefix <= text->count; prefix++) {
            assert_int_equal(
                are_equal(compute_meet_of_out(text, prefix, (rc_class){.k = 2}), target),
                prefix >= TEXTS[index].point);
        }
    }
}

/* The grammars of order 1 have all finite languages and a*b, which is a limit point. */
TEST(theorem_5_2_out_does_not_learn_a_class_without_condition_d) {
    const rc_class first_order = {.k = RC_UNBOUNDED, .limits_order = true, .max_order = 1};
    const rc_sample *const text = create_powers_sample("0123");
    rc_online *learner = nullptr;
    assert_ok(rc_online_new(context, &first_order, 0, &learner));
    for (size_t prefix = 1; prefix <= text->count; prefix++) {
        assert_true(
            are_equal(compute_meet_of_out(text, prefix, first_order),
                      compile_grammar(compute_general_form(&(rc_sample){text->examples, prefix}))));
        rc_online_update update;
        assert_ok(rc_online_add(learner, &text->examples[prefix - 1], &update));
        assert_true(update.changed);
    }
}

/* ---- The learners by enumeration ---- */

static uint32_t count_distinct_grammars(const rc_bound *words, uint32_t word_count,
                                        uint32_t atoms) {
    enumerator all = {pool_new(context), words, .word_count = word_count};
    interner texts = {.pool = all.pool};
    start_skeletons(&all, atoms);
    do {
        do {
            const char *const text = format_grammar(build_enumerated_grammar(&all));
            intern_bytes(&texts, text, strlen(text));
        } while (advance_naming(&all));
    } while (advance_skeleton(&all));
    return texts.keys.count;
}

/* A type of n atoms has Catalan(n - 1) shapes and 2^(n - 1) choices of slashes, and n atoms have
 * Bell(n + 1) namings. */
TEST(the_enumerator_has_every_grammar) {
    const rc_bound words[] = {{intern_symbol("a", 0), 1}, {intern_symbol("b", 0), 2}};
    assert_int_equal(count_distinct_grammars(words, 1, 4), 5 * 8 * 52);
    /* Four skeletons with one slash, and b with two atoms, which are the same in 5 namings. */
    assert_int_equal(count_distinct_grammars(words, 2, 3), 4 * 15 + 15);
}

static const rc_grammar *learn_with_method(const rc_sample *sample, uint32_t k,
                                           rc_learning_method method) {
    return learn_by_enumeration(context, sample, &(rc_class){.k = k}, method);
}

TEST(kapur_takes_a_minimal_language_in_both_cases) {
    for (rc_learning_method method = RC_KAPUR_INCLUSION; method <= RC_KAPUR_MEMBERSHIP; method++) {
        assert_variant(learn_with_method(create_powers_sample("1"), 1, method), "a : S/x\nb : x\n");
        assert_true(
            has_language(learn_with_method(create_powers_sample("12"), 1, method), A_STAR_B));
        assert_true(
            has_language(learn_with_method(create_powers_sample("0123"), 2, method), A_STAR_B));
    }
    assert_variant(learn_with_method(parse_sample("a b"), 1, RC_KAPUR_MEMBERSHIP),
                   "a : x\nb : x\\S\n");
}

TEST(gold_needs_negative_data) {
    assert_true(
        has_language(learn_with_method(create_powers_sample("11111"), 1, RC_GOLD), A_STAR_B));
    assert_variant(learn_with_method(parse_sample("(a b)1\n*b"), 1, RC_GOLD), "a : S/x\nb : x\n");
    assert_variant(
        learn_with_method(parse_sample("a\n(a a)1\n*(a (a a)1)1\n*((a a)1 a)1"), 3, RC_GOLD),
        "a : S, x, S/x\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(kanazawa_reduces_two_valued_grammars_to_rigid_ones),
        LIST_TEST(theorem_5_2_out_learns_a_class_with_condition_d),
        LIST_TEST(theorem_5_2_out_does_not_learn_a_class_without_condition_d),
        LIST_TEST(the_enumerator_has_every_grammar),
        LIST_TEST(kapur_takes_a_minimal_language_in_both_cases),
        LIST_TEST(gold_needs_negative_data),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
