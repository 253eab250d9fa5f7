/* Optimal unification: what it promises for every sample, and what the order of merges gains. */
#include "support/random.h"
#include "support/reading.h"

#include "base/buffer.h"
#include "grammar/unifier.h"
#include "roughcat/learn.h"

static rc_optimal learn_grammar(const char *sample, uint32_t min_evidence) {
    rc_optimal result = {};
    assert_ok(rc_optimal_grammar(context, parse_sample(sample), min_evidence, &result));
    return result;
}

static rc_language *create_language(const rc_grammar *grammar) {
    rc_language *language = nullptr;
    assert_ok(rc_language_of_grammar(context, grammar, &language));
    return language;
}

/* A sentence that branches to one side or the other at each word. With `is_partial`, some of its
 * brackets and indices are left out. */
static void put_sentence(buffer *out, uint64_t *seed, bool is_partial) {
    const uint32_t brackets = random_below(seed, 4);
    const uint64_t bits = random_next(seed);
    for (uint32_t index = 0; index < brackets; index++) {
        put_string(out, is_partial && index && bits >> (8 + index) & 1 ? "" : "(");
        if (bits >> index & 1) {
            put_format(out, "%c ", 'a' + random_below(seed, 3));
        }
    }
    put_format(out, "%c", 'a' + random_below(seed, 3));
    for (uint32_t index = brackets; index-- > 0;) {
        if (!(bits >> index & 1)) {
            put_format(out, " %c", 'a' + random_below(seed, 3));
        }
        if (!(is_partial && index && bits >> (8 + index) & 1)) {
            put_string(out,
                       (const char *[]){")1", ")2", ")"}[random_below(seed, is_partial ? 3 : 2)]);
        }
    }
    put_char(out, '\n');
}

static const char *create_random_sample(uint64_t *seed, bool is_partial, uint32_t negatives) {
    buffer *const out = buffer_new(context);
    for (uint32_t line = 0, lines = negatives + 1 + random_below(seed, 8); line < lines; line++) {
        put_string(out, line < negatives ? "*" : "");
        put_sentence(out, seed, is_partial);
    }
    return buffer_get_string(out);
}

TEST(the_grammar_fits_every_example) {
    uint64_t seed = 1;
    uint32_t solved_count = 0;
    for (uint32_t round = 0; round < get_round_count(600); round++) {
        const char *const text = create_random_sample(&seed, round % 2, round % 7);
        const rc_grammar *const grammar = learn_grammar(text, round % 3 * 5).grammar;
        const rc_sample *const sample = parse_sample(text);
        for (size_t index = 0; grammar && index < sample->count; index++) {
            const rc_expression *const example = &sample->examples[index];
            if (has_member(create_language(grammar), format_expression(example)) ==
                example->negative) {
                fail_msg("line %zu of\n%s%s", index + 1, text, format_grammar(grammar));
            }
        }
        assert_true(grammar || round % 7);
        solved_count += grammar && round % 7;
    }
    assert_true(solved_count > get_round_count(600) / 3);
}

static bool has_unifiable_types(const rc_grammar *grammar) {
    unifier types = unifier_new(pool_new(context));
    const term *const terms = import_grammar_terms(&types, grammar);
    for (uint32_t first = 0; first < grammar->entry_count; first++) {
        for (uint32_t second = 0; second < first; second++) {
            if (grammar->entries[first].word == grammar->entries[second].word &&
                unify(&types, terms[grammar->entries[first].type],
                      terms[grammar->entries[second].type])) {
                return true;
            }
        }
    }
    return false;
}

TEST(no_two_types_of_a_word_unify_in_the_end) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < get_round_count(400); round++) {
        assert_false(has_unifiable_types(
            learn_grammar(create_random_sample(&seed, false, 0), round % 2).grammar));
    }
}

TEST(a_sample_with_a_rigid_grammar_gets_that) {
    assert_string_equal(format_grammar(learn_grammar("(Joan works)2\n(Joan (works hardly)2)2\n",
                                                     RC_DEFAULT_MIN_EVIDENCE)
                                           .grammar),
                        "Joan : x\nworks : x\\S\nhardly : (x\\S)\\(x\\S)\n");
}

TEST(frequent_words_and_types_come_first) {
    assert_string_equal(
        format_grammar(learn_grammar("(b a)2\n(a b)1\n(a c)1\n(a c)1\n", 1).grammar),
        "a : S/x, x\\S\nb : x\nc : x\n");
}

TEST(a_negative_example_stops_one_merge_and_not_the_others) {
    const char *const sample = "(f a)1\n(f b)1\n(g a)1\n(h c)1\n(h d)1\n(k c)1\n*(g b)1\n";
    rc_language *const language = create_language(learn_grammar(sample, 1).grammar);
    assert_false(has_member(language, "(g b)1"));
    assert_true(has_member(language, "(k d)1"));
}

TEST(an_open_example_takes_a_reading_that_is_not_excluded) {
    const char *const sample = "a b c\n*a (b c)\n*((a b) c)1\n*(a b)1 c\n";
    assert_true(has_member(create_language(learn_grammar(sample, 1).grammar), "((a b)2 c)2"));
    const rc_optimal none = learn_grammar("x\n(a b)\n*(a b)1\n*(a b)2\n", 1);
    assert_null(none.grammar);
    assert_int_equal(none.positive->line, 2);
    assert_true(none.negative->negative);
}

#define LONG "a b c d e f g h i j k l m n o p q r s t u v w x y z\n"

TEST(a_plain_contradiction_is_seen_without_trying_every_reading) {
    assert_null(learn_grammar(LONG "*" LONG, 1).grammar);
}

/* Names and nouns, of which two also stand alone. One verb has two types, so there is no RG. */
static const char *create_corpus(void) {
    buffer *const out = buffer_new(context);
    uint64_t seed = 3;
    for (int line = 0; line < 600; line++) {
        put_format(out, "(name%u (verb%u (the noun%u)1)1)2\n", random_below(&seed, 30),
                   random_below(&seed, 20), random_below(&seed, 60));
        put_format(out, "((the noun%u)1 (verb%u name%u)1)2\n", random_below(&seed, 60),
                   random_below(&seed, 20), random_below(&seed, 30));
    }
    put_string(out, "(name0 (verb0 noun0)1)2\n(name1 (verb1 noun1)1)2\n(name2 verb2)2\n");
    return buffer_get_string(out);
}

TEST(a_few_exceptions_do_not_merge_two_categories) {
    rc_language *const with_default =
        create_language(learn_grammar(create_corpus(), RC_DEFAULT_MIN_EVIDENCE).grammar);
    assert_true(has_member(with_default, "(name3 (verb4 name5)1)2"));
    assert_false(has_member(with_default, "(noun3 (verb4 (the name5)1)1)2"));
    const rc_grammar *const complete = learn_grammar(create_corpus(), 0).grammar;
    assert_false(has_unifiable_types(complete));
    assert_true(has_member(create_language(complete), "(noun3 (verb4 (the name5)1)1)2"));
    assert_false(has_member(create_language(learn_grammar(create_corpus(), 100).grammar),
                            "(name3 (verb4 name5)1)2"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_grammar_fits_every_example),
        LIST_TEST(no_two_types_of_a_word_unify_in_the_end),
        LIST_TEST(a_sample_with_a_rigid_grammar_gets_that),
        LIST_TEST(frequent_words_and_types_come_first),
        LIST_TEST(a_negative_example_stops_one_merge_and_not_the_others),
        LIST_TEST(an_open_example_takes_a_reading_that_is_not_excluded),
        LIST_TEST(a_plain_contradiction_is_seen_without_trying_every_reading),
        LIST_TEST(a_few_exceptions_do_not_merge_two_categories),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
