/* Reads tests/cases/cases.json. */
#include "support/cases.h"

#include "base/buffer.h"
#include "base/call.h"

/* The strings of an array, or one field of its objects, one per line. */
static const char *join_lines(const json_t *array, const char *field) {
    buffer text = {.pool = get_scratch(context)};
    for (size_t index = 0; index < json_array_size(array); index++) {
        const json_t *const item = json_array_get(array, index);
        put_format(&text, "%s\n", json_string_value(field ? json_object_get(item, field) : item));
    }
    return buffer_get_string(&text);
}

static int get_count(const json_t *value) {
    return json_is_integer(value) ? (int)json_integer_value(value) : -1;
}

void for_each_case(const char *root, const char *kind, void (*check_case)(const reference_case *)) {
    buffer path = {.pool = get_scratch(context)};
    put_format(&path, "%s/tests/cases/cases.json", root);
    json_t *const cases = json_load_file(buffer_get_string(&path), 0, nullptr);
    size_t checked_count = 0;
    for (size_t index = 0; index < json_array_size(cases); index++) {
        const json_t *const entry = json_array_get(cases, index);
        if (strcmp(json_string_value(json_object_get(entry, "kind")), kind) == 0) {
            check_case(&(reference_case){
                .name = json_string_value(json_object_get(entry, "name")),
                .sample = join_lines(json_object_get(entry, "sample"), nullptr),
                .queries = join_lines(json_object_get(entry, "queries"), "expression"),
                .verdicts = join_lines(json_object_get(entry, "queries"), "verdict"),
                .options = json_object_get(entry, "options"),
                .out_count = get_count(json_object_get(entry, "out_count")),
                .minimal_count = get_count(json_object_get(entry, "minimal_count")),
            });
            checked_count++;
        }
    }
    json_decref(cases);
    assert_true(checked_count > 0);
}
