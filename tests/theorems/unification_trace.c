/* The trace of unification on the worked examples of Buszkowski §4 and §5, and on random samples.
 */
#include "base/buffer.h"
#include "base/call.h"
#include "learn/version_space/trace.h"
#include "reference/naive_out.h"
#include "support/problems.h"

#define JOAN "(Joan works)2\n(Joan (works hardly)2)2\n"
#define KAZIMIERZ                                                                                  \
    "(Kazimierz teaches)2\n(Kazimierz (teaches (a logician)1)1)2\n"                                \
    "((a logician)1 (teaches Kazimierz)1)2\n"

typedef struct recording {
    const rc_grammar *hypothesis;
    buffer text;              /* a line for each step */
    const char *last_grammar; /* its naive_canonical_text */
    uint64_t last_line;
    uint32_t failure_count;
} recording;

static void record_step(void *user, const rc_trace_step *step) {
    recording *const record = user;
    assert_int_equal(record->failure_count, 0);
    record->failure_count += !step->candidate_count;
    record->last_line = step->example ? step->example->line : 0;
    put_string(&record->text, step->sentence);
    if (step->candidate_count) {
        for (uint32_t index = 0; index < step->candidates->equation_count; index++) {
            put_format(&record->text, " | %s", step->candidates->equations[index]);
        }
        if (step->candidates->grammar) {
            record->last_grammar =
                naive_canonical_text(record->text.pool, step->candidates->grammar);
        }
    }
    put_char(&record->text, '\n');
}

static recording record_trace(const rc_sample *sample, rc_class grammars) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, &grammars, nullptr, &learned));
    recording record = {learned->grammar, .text.pool = get_pool(learned)};
    trace_unification(context, sample, &grammars, learned->grammar, record_step, &record);
    buffer_get_string(&record.text);
    return record;
}

TEST(section_4_joan_works_hardly) {
    assert_string_equal(record_trace(parse_sample(JOAN), (rc_class){.k = 1}).text.bytes,
                        "(Joan works)2 | Joan : x | works : x\\S\n"
                        "(Joan (works hardly)2)2 | Joan : y | works : z | hardly : z\\(y\\S)\n"
                        "general form | Joan : x, y | works : x\\S, z | hardly : z\\(y\\S)\n"
                        "unify Joan : x, y | y = x\n"
                        "unify works : x\\S, z | z = x\\S\n"
                        "result | Joan : x | works : x\\S | hardly : (x\\S)\\(x\\S)\n");
}

TEST(section_5_kazimierz_has_no_rigid_grammar) {
    const recording record = record_trace(parse_sample(KAZIMIERZ), (rc_class){.k = 1});
    assert_contains(record.text.bytes, "unify teaches : x\\S, (x\\S)/u fails");
    assert_int_equal(record.failure_count, 1);
    assert_int_equal(record.last_line, 2);
}

TEST(section_5_kazimierz_with_two_types_for_teaches) {
    const rc_bound bound = {intern_symbol("teaches", 0), 2};
    const recording record = record_trace(parse_sample(KAZIMIERZ), (rc_class){.k = 1, &bound, 1});
    assert_contains(record.text.bytes,
                    "unify teaches : (x\\S)/u, (v\\S)/x | u = x | v = x\n"
                    "unify a : x/w, x/x1 | x1 = w\n"
                    "result | Kazimierz : x | teaches : x\\S, (x\\S)/x | a : x/w | logician : w\n");
}

TEST(the_occurs_check_fails_a_step) {
    const recording record = record_trace(parse_sample("(a a)1"), (rc_class){.k = 1});
    assert_contains(record.text.bytes, "unify a : S/x, x fails");
}

TEST(a_negative_example_is_the_failing_step) {
    const recording record =
        record_trace(parse_sample(JOAN "*(Joan ((works hardly)2 hardly)2)2\n"), (rc_class){.k = 1});
    assert_int_equal(record.failure_count, 1);
    assert_int_equal(record.last_line, 3);
}

TEST(a_string_is_shown_as_its_derivation) {
    const rc_class grammars = {.k = 1, .known = parse_grammar("Joan : N\nworks : N\\S")};
    const recording record =
        record_trace(parse_sample("Joan works hardly\n*Joan hardly"), grammars);
    assert_contains(record.text.bytes, "hardly)2");
    assert_contains(record.text.bytes, "x = N");
}

TEST(random_traces_end_in_the_hypothesis_or_a_failure) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(300); round++) {
        const problem *const instance = random_problem(&seed, round % 3);
        const recording record = record_trace(instance->sample, instance->grammars);
        assert_int_equal(record.failure_count, !record.hypothesis);
        if (record.hypothesis) {
            assert_string_equal(record.last_grammar,
                                naive_canonical_text(record.text.pool, record.hypothesis));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_4_joan_works_hardly),
        LIST_TEST(section_5_kazimierz_has_no_rigid_grammar),
        LIST_TEST(section_5_kazimierz_with_two_types_for_teaches),
        LIST_TEST(the_occurs_check_fails_a_step),
        LIST_TEST(a_negative_example_is_the_failing_step),
        LIST_TEST(a_string_is_shown_as_its_derivation),
        LIST_TEST(random_traces_end_in_the_hypothesis_or_a_failure),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
