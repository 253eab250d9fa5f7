/* Checks the reference implementation of OUT(D) against the cases with known answers. */
#include "reference/naive_out.h"

#include "base/buffer.h"
#include "base/call.h"
#include "support/cases.h"

static rc_class read_case_class(const json_t *options) {
    const json_t *const order = json_object_get(options, "max_order");
    ARRAY(rc_bound) bounds = {};
    const char *word = nullptr;
    const json_t *types = nullptr;
    json_object_foreach(json_object_get(options, "bounds"), word, types) {
        PUSH(get_scratch(context), bounds,
             (rc_bound){intern_symbol(word, 0), (uint32_t)json_integer_value(types)});
    }
    return (rc_class){
        .k = (uint32_t)json_integer_value(json_object_get(options, "k")),
        .bounds = bounds.items,
        .bound_count = bounds.count,
        .limits_order = order != nullptr,
        .max_order = (uint32_t)json_integer_value(order),
    };
}

static void check_reference(const reference_case *test_case) {
    static const char *const NAMES[] = {
        [RC_CERTAIN] = "certain", [RC_POSSIBLE] = "possible", [RC_IMPOSSIBLE] = "impossible"};
    const rc_class grammars = read_case_class(test_case->options);
    const naive_out *const out = naive_compute_out(parse_sample(test_case->sample), &grammars);
    const rc_sample *const queries = parse_sample(test_case->queries);
    buffer verdicts = {.pool = get_scratch(context)};
    for (size_t index = 0; index < queries->count; index++) {
        put_format(&verdicts, "%s\n", NAMES[naive_classify_query(out, &queries->examples[index])]);
    }
    assert_int_equal(out->members.count, test_case->out_count);
    assert_string_equal(buffer_get_string(&verdicts), test_case->verdicts);
}

TEST(the_reference_gives_the_known_answers) {
    for_each_case(".", "f", check_reference);
    for_each_case(".", "p", check_reference);
    for_each_case(".", "string", check_reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {LIST_TEST(the_reference_gives_the_known_answers)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
