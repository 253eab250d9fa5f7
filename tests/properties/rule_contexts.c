/* Parsing with contexts searches backwards, and listing searches forwards. They must agree. */
#include "automata/enumeration/enumeration.h"
#include "base/buffer.h"
#include "base/call.h"
#include "grammar/cfg/cfg.h"
#include "grammar/csg/csg.h"
#include "roughcat/parse.h"
#include "support/testing.h"

constexpr int MAX_WORDS = 5;

static const char *random_symbols(uint64_t *seed, uint32_t count) {
    static const char *const SYMBOLS[] = {"S", "A", "B", "C", "'a'", "'b'"};
    buffer text = {.pool = get_scratch(context)};
    for (; count > 0; count--) {
        put_format(&text, " %s ", SYMBOLS[random_below(seed, LENGTH(SYMBOLS))]);
    }
    return buffer_get_string(&text);
}

static rc_language *random_language(uint64_t *seed) {
    buffer text = {.pool = get_scratch(context)};
    put_string(&text, "[S] -> A B\n[A] -> 'a'\n");
    for (uint32_t rule = 0; rule < 9; rule++) {
        const char *const left = random_symbols(seed, random_below(seed, 4) == 0);
        const char *const right = random_symbols(seed, random_below(seed, 4) == 0);
        put_format(&text, "%s[%c]%s -> %s%s%s\n", left, "SABC"[rule % 4], right, left,
                   random_symbols(seed, 1 + random_below(seed, 5) / 2), right);
    }
    rc_language *language = nullptr;
    const rc_input input = {.text = buffer_get_string(&text), .format = RC_FORMAT_CSG};
    assert_ok(rc_language_read(context, &input, &language));
    return language;
}

static bool accepts_expression(rc_language *language, const rc_expression *expression) {
    rc_parser *parser = nullptr;
    bool accepted = false;
    assert_ok(rc_parser_new(context, language, RC_LEVEL_P, &parser));
    assert_ok(rc_parser_accepts(parser, expression, &accepted));
    rc_free(parser);
    return accepted;
}

/* The candidates are the members of the skeleton. Counts those that the contexts allow, and not. */
static void compare_parser_with_listing(rc_language *language, rc_level level, uint32_t *verdicts) {
    const rc_csg *const grammar = rc_language_get_csg(language);
    rc_automaton *members = nullptr;
    rc_language *listed = nullptr;
    rc_enumeration *enumeration = nullptr;
    members = csg_to_bounded_automaton(context, grammar, level, MAX_WORDS);
    assert_ok(rc_language_of_automaton(context, members, &listed));
    rc_automaton *const candidates = cfg_to_automaton(context, grammar->skeleton);
    enumeration = enumeration_new(context, candidates, level, MAX_WORDS);
    const rc_expression *next = nullptr;
    for (assert_ok(rc_enumeration_next(enumeration, &next)); next;
         assert_ok(rc_enumeration_next(enumeration, &next))) {
        rc_expression candidate = *next;
        candidate.bare = level == RC_LEVEL_STRING && candidate.length > 1;
        if (level == RC_LEVEL_STRING || rc_expression_get_level(&candidate) != RC_LEVEL_STRING) {
            const bool member = accepts_expression(listed, &candidate);
            assert_int_equal(accepts_expression(language, &candidate), member);
            verdicts[member]++;
        }
    }
}

TEST(parsing_and_listing_agree) {
    uint64_t seed = 3;
    uint32_t verdicts[2] = {};
    for (uint32_t round = 0; round < get_round_count(150); round++) {
        compare_parser_with_listing(random_language(&seed),
                                    round % 2 ? RC_LEVEL_P : RC_LEVEL_STRING, verdicts);
    }
    assert_true(verdicts[false] > 100 && verdicts[true] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {LIST_TEST(parsing_and_listing_agree)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
