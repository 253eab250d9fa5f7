/* Levels and alphabets survive operations and files, and each line of a sample has its own level.
 */
#include "base/buffer.h"
#include "formats/format.h"
#include "grammar/language.h"
#include "roughcat/operations.h"
#include "support/random.h"
#include "support/reading.h"

static rc_language *run_operation(rc_operation operation, rc_level level, rc_language *first,
                                  rc_language *second) {
    rc_language *const operands[] = {first, second};
    const rc_calculation calculation = {operation, operands, second ? 2 : 1, level, false};
    rc_language *result = nullptr;
    assert_ok(rc_language_calculate(context, &calculation, &result));
    return result;
}

static rc_language *read_back(rc_language *language, rc_format format) {
    return load_language((rc_input){.text = format_language(language, format), .format = format});
}

static bool is_valid(const rc_certificate *certificate, rc_language *first, rc_language *second) {
    bool valid = false;
    const char *flaw = nullptr;
    assert_ok(rc_language_check_certificate(context, certificate, first, second, &valid, &flaw));
    return valid;
}

/* Also checks the certificate, after a round trip through its text. */
static bool decide_claim(rc_claim claim, rc_level level, rc_language *first, rc_language *second) {
    rc_question question = {.claim = claim, .level = level};
    rc_decision plain;
    rc_decision certified;
    assert_ok(rc_language_decide(context, first, second, &question, &plain));
    question.certify = true;
    assert_ok(rc_language_decide(context, first, second, &question, &certified));
    assert_int_equal(certified.answer.verdict, plain.answer.verdict);
    rc_text *text = nullptr;
    rc_certificate *certificate = nullptr;
    assert_ok(rc_certificate_write(context, certified.certificate, &text));
    assert_ok(rc_certificate_read(context, &(rc_input){.text = text->bytes}, &certificate));
    assert_true(is_valid(certificate, first, second));
    return plain.answer.verdict == RC_YES;
}

static void assert_same_complement(rc_language *actual, rc_language *expected, rc_level level) {
    assert_int_equal(rc_language_get_level(actual), level);
    assert_true(decide_claim(RC_CLAIM_EQUAL, level,
                             run_operation(RC_COMPLEMENT, level, actual, nullptr),
                             run_operation(RC_COMPLEMENT, level, expected, nullptr)));
}

static rc_language *make_grammar(uint64_t *seed) {
    rc_language *language = nullptr;
    assert_ok(rc_language_of_grammar(context, random_grammar(seed, 2 + random_below(seed, 3), 2),
                                     &language));
    return language;
}

TEST(operations_and_formats_keep_the_level_and_the_alphabet) {
    static const rc_format FORMATS[] = {RC_FORMAT_CG, RC_FORMAT_LEX, RC_FORMAT_CFG,
                                        RC_FORMAT_TIMBUK, RC_FORMAT_VTF};
    uint64_t seed = 1;
    for (uint32_t round = get_round_count(200); round-- > 0;) {
        rc_language *const first = make_grammar(&seed);
        rc_language *const second = make_grammar(&seed);
        const rc_level level = round % 2 ? RC_LEVEL_F : RC_LEVEL_P;
        const rc_operation operation =
            (rc_operation[]){RC_MEET, RC_JOIN, RC_DIFF, RC_MINIMIZE, RC_REDUCE}[round % 5];
        const size_t count = operation <= RC_DIFF ? 2 : 1;
        rc_language *const result =
            run_operation(operation, level, first, count > 1 ? second : nullptr);
        rc_language *const operands[] = {first, second};
        const rc_calculation on_automata = {count > 1 ? operation : RC_JOIN, operands, count, level,
                                            true};
        rc_language *expected = nullptr;
        assert_ok(rc_language_calculate(context, &on_automata, &expected));
        assert_same_complement(result, expected, level);
        for (size_t index = 0; index < LENGTH(FORMATS); index++) {
            rc_language *const copy = read_back(result, FORMATS[index]);
            const rc_level preserved_level = FORMATS[index] == RC_FORMAT_CFG ? RC_LEVEL_P : level;
            rc_language *at_level = nullptr; /* an automaton without brackets shows no level */
            at_level = language_derive(context, copy, preserved_level, copy);
            assert_same_complement(format_holds_automata(FORMATS[index]) ? at_level : copy,
                                   expected, preserved_level);
        }
    }
}

TEST(a_grammar_keeps_the_symbols_that_its_automaton_only_declares) {
    static const char *const ALPHABETS[] = {"a:0 b:0 f:2", "a:0 fa:2", "a:0", "a:0 \\x28:0 g:1"};
    for (size_t index = 0; index < LENGTH(ALPHABETS); index++) {
        buffer *const text = buffer_new(context);
        put_format(text, "Ops %s Final States q Transitions a -> q", ALPHABETS[index]);
        rc_language *const automaton = load_language(TEXT_IN(TIMBUK, buffer_get_string(text)));
        rc_language *const minimal = run_operation(RC_MINIMIZE, RC_LEVEL_F, automaton, nullptr);
        assert_same_complement(read_back(minimal, RC_FORMAT_CG), automaton, RC_LEVEL_F);
        assert_same_complement(read_back(minimal, RC_FORMAT_LEX), automaton, RC_LEVEL_F);
        assert_same_complement(read_back(minimal, RC_FORMAT_TIMBUK), automaton, RC_LEVEL_F);
    }
}

TEST(a_language_of_strings_stays_one_in_every_format) {
    static const rc_format FORMATS[] = {RC_FORMAT_CG,  RC_FORMAT_LEX,    RC_FORMAT_CFG,
                                        RC_FORMAT_CSG, RC_FORMAT_TIMBUK, RC_FORMAT_VTF};
    rc_language *const joined =
        run_operation(RC_JOIN, RC_LEVEL_STRING, load_language(TEXT_IN(CFG, "S -> 'a' 'b' 'c'")),
                      load_language(TEXT_IN(CG, "a : S")));
    for (size_t index = 0; index < LENGTH(FORMATS); index++) {
        rc_language *const copy = read_back(joined, FORMATS[index]);
        assert_int_equal(rc_language_get_level(copy), RC_LEVEL_STRING);
        assert_true(has_member(copy, "(a (b c)1)1") && has_member(copy, "((a b)2 c)2"));
        assert_false(has_member(copy, "a b"));
    }
}

TEST(a_conversion_states_the_level_that_it_keeps) {
    rc_language *const binary = load_language(TEXT_IN(CFG, "S -> 'a' 'b'"));
    rc_language *const flat = load_language(TEXT_IN(CFG, "S -> '(' S ')' | 'a'"));
    rc_language *const terms = load_language(TEXT_IN(SAMPLE, "f(a,b)"));
    assert_int_equal(rc_language_get_level(read_back(binary, RC_FORMAT_CG)), RC_LEVEL_P);
    assert_int_equal(rc_language_get_level(read_back(flat, RC_FORMAT_CG)), RC_LEVEL_STRING);
    assert_int_equal(rc_language_get_level(read_back(terms, RC_FORMAT_CFG)), RC_LEVEL_STRING);
}

/* The f-structures over three words come first. Bit i of `completions` stands for the i-th. */
static const struct {
    const char *pattern;
    uint8_t completions;
} LINES[] = {
    {"((x y)1 z)1", 0x01}, {"((x y)1 z)2", 0x02}, {"((x y)2 z)1", 0x04}, {"((x y)2 z)2", 0x08},
    {"(x (y z)1)1", 0x10}, {"(x (y z)1)2", 0x20}, {"(x (y z)2)1", 0x40}, {"(x (y z)2)2", 0x80},
    {"x y z", 0xFF},       {"(x y z)1", 0x55},    {"((x y) z)", 0x0F},   {"(x (y z)1)", 0x30},
    {"(x y)2 z", 0x0C},    {"(x (y z))2", 0xA0},
};

constexpr int STRUCTURE_COUNT = 8;
constexpr int YIELD_COUNT = 2;
constexpr int MAX_LINES = 6;

typedef struct random_sample {
    rc_language *language;
    uint32_t line_count;
    uint32_t completions[MAX_LINES]; /* a byte for each yield */
    uint32_t all_completions;
} random_sample;

/* The first line is an f-structure, so that the sample has that level. */
static random_sample make_sample(uint64_t *seed, uint32_t pattern_count) {
    random_sample sample = {.line_count = 1 + random_below(seed, MAX_LINES)};
    buffer *const text = buffer_new(context);
    for (uint32_t line = 0; line < sample.line_count; line++) {
        const uint32_t pattern = random_below(seed, line ? pattern_count : STRUCTURE_COUNT);
        const uint32_t yield = random_below(seed, 4 * YIELD_COUNT) == 0;
        for (const char *cursor = LINES[pattern].pattern; *cursor; cursor++) {
            put_bytes(text, yield && *cursor == 'z' ? "x" : cursor, 1);
        }
        put_char(text, '\n');
        sample.completions[line] = (uint32_t)LINES[pattern].completions << (8 * yield);
        sample.all_completions |= sample.completions[line];
    }
    sample.language = load_language(TEXT_IN(SAMPLE, buffer_get_string(text)));
    return sample;
}

static bool is_included(const random_sample *first, const random_sample *second) {
    bool included = true;
    for (uint32_t line = 0; line < first->line_count; line++) {
        included &= (first->completions[line] & second->all_completions) != 0;
    }
    return included;
}

TEST(each_line_of_a_sample_stands_for_its_completions) {
    uint64_t seed = 2;
    uint32_t inclusion_count = 0;
    for (uint32_t round = get_round_count(600); round-- > 0;) {
        const random_sample first = make_sample(&seed, round % 3 ? LENGTH(LINES) : STRUCTURE_COUNT);
        const random_sample second =
            make_sample(&seed, round % 2 ? LENGTH(LINES) : STRUCTURE_COUNT);
        const bool included = is_included(&first, &second);
        inclusion_count += included;
        assert_int_equal(
            decide_claim(RC_CLAIM_INCLUDE, RC_LEVEL_F, first.language, second.language), included);
        assert_int_equal(decide_claim(RC_CLAIM_EQUAL, RC_LEVEL_F, first.language, second.language),
                         included && is_included(&second, &first));
        rc_language *const difference =
            run_operation(RC_DIFF, RC_LEVEL_F, first.language, second.language);
        assert_int_equal(
            decide_claim(RC_CLAIM_EMPTY, rc_language_get_level(difference), difference, nullptr),
            included);
        rc_language *const meet =
            run_operation(RC_MEET, RC_LEVEL_F, first.language, second.language);
        const uint32_t shared = first.all_completions & second.all_completions;
        for (uint32_t index = 0; index < STRUCTURE_COUNT; index++) {
            assert_int_equal(has_member(meet, LINES[index].pattern), shared >> index & 1);
        }
        if (!included && rc_language_get_level(first.language) != RC_LEVEL_F) {
            const rc_certificate forged = {RC_CLAIM_INCLUDE, RC_LEVEL_F, {.verdict = RC_YES}, {}};
            assert_false(is_valid(&forged, first.language, second.language));
        }
    }
    assert_true(inclusion_count > 50);
}

TEST(a_line_without_an_index_does_not_lower_the_others) {
    rc_language *const languages[] = {load_language(TEXT_IN(SAMPLE, "(a b)1\n(c d)")),
                                      load_language(TEXT_IN(CG, "a, c : x\nb, d : x\\S"))};
    assert_int_equal(rc_language_get_finest_level(languages[0]), RC_LEVEL_F);
    assert_false(decide_claim(RC_CLAIM_INCLUDE, RC_LEVEL_F, languages[0], languages[1]));
    assert_true(decide_claim(RC_CLAIM_INCLUDE, RC_LEVEL_P, languages[0], languages[1]));
    assert_false(decide_claim(RC_CLAIM_EMPTY, RC_LEVEL_F, languages[0], nullptr));
    rc_verdict included[4];
    assert_ok(rc_languages_compare(context, languages, 2, &(rc_question){}, included, nullptr));
    assert_memory_equal(included, ((rc_verdict[]){RC_YES, RC_NO, RC_NO, RC_YES}), sizeof included);
    rc_expression not_a_line = *parse_expression("(c d)1");
    const rc_certificate forged = {RC_CLAIM_INCLUDE, RC_LEVEL_F, {RC_NO, &not_a_line, false}, {}};
    assert_false(is_valid(&forged, load_language(TEXT_IN(SAMPLE, "(a b)2\n(c d)")), languages[1]));
}

TEST(an_open_bracket_matches_a_phrase_of_any_width) {
    rc_language *const grammar = load_language(TEXT_IN(CFG, "S -> 'a' T\nT -> 'b' 'c' 'd'"));
    assert_true(decide_claim(RC_CLAIM_EQUAL, RC_LEVEL_P, grammar,
                             load_language(TEXT_IN(SAMPLE, "(a (b c d))"))));
    rc_language *const crossing = load_language(TEXT_IN(SAMPLE, "(a b) c d"));
    assert_false(decide_claim(RC_CLAIM_INCLUDE, RC_LEVEL_P, grammar, crossing));
    assert_false(decide_claim(RC_CLAIM_INCLUDE, RC_LEVEL_P, crossing, grammar));
}

TEST(what_open_lines_leave_undefined_is_refused) {
    rc_language *const languages[] = {load_language(TEXT_IN(SAMPLE, "(a b)1\n(c d)")),
                                      load_language(TEXT_IN(SAMPLE, "(a b)1\n(c d)1")),
                                      load_language(TEXT_IN(SAMPLE, "(a b)1\n(c d)2"))};
    rc_verdict included[9];
    assert_int_equal(
        rc_languages_compare(context, languages, 3, &(rc_question){}, included, nullptr),
        RC_UNSUPPORTED);
    rc_language *result = nullptr;
    const rc_calculation minimization = {RC_MINIMIZE, languages, 1, RC_LEVEL_F, false};
    assert_int_equal(rc_language_calculate(context, &minimization, &result), RC_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(operations_and_formats_keep_the_level_and_the_alphabet),
        LIST_TEST(a_grammar_keeps_the_symbols_that_its_automaton_only_declares),
        LIST_TEST(a_language_of_strings_stays_one_in_every_format),
        LIST_TEST(a_conversion_states_the_level_that_it_keeps),
        LIST_TEST(each_line_of_a_sample_stands_for_its_completions),
        LIST_TEST(a_line_without_an_index_does_not_lower_the_others),
        LIST_TEST(an_open_bracket_matches_a_phrase_of_any_width),
        LIST_TEST(what_open_lines_leave_undefined_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
