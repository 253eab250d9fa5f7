/* Operations that filter the lines of a sample, by parsing each line in the other operands. */
#include "language/listed_strings.h"

#include "base/call.h"
#include "base/expression.h"
#include "base/interner.h"
#include "grammar/language.h"
#include "parse/parser.h"

typedef struct line_filter {
    rc_context *context;
    const rc_calculation *task;
    rc_parser **parsers; /* NULL for the operands whose lines are filtered */
    rc_sample *result;
    interner seen;
    ARRAY(rc_expression) kept;
} line_filter;

/* The index of the first operand that is a sample, or the operand count. */
static size_t find_first_sample(const rc_calculation *task) {
    size_t index = 0;
    while (index < task->count && !rc_language_get_sample(task->operands[index])) {
        index++;
    }
    return index;
}

bool is_sample_result(const rc_calculation *task) {
    bool all_samples = true;
    bool any_open = false;
    for (size_t index = 0; index < task->count; index++) {
        all_samples &= rc_language_get_sample(task->operands[index]) != nullptr;
        any_open |= has_open_lines(task->operands[index], task->level);
    }
    if (task->level != RC_LEVEL_STRING) {
        return (task->operation == RC_DIFF && has_open_lines(task->operands[0], task->level)) ||
               (task->operation == RC_JOIN && all_samples && any_open);
    }
    return (task->operation == RC_MEET && find_first_sample(task) < task->count) ||
           (task->operation == RC_DIFF && find_first_sample(task) == 0) ||
           (task->operation == RC_JOIN && all_samples);
}

static bool passes_filter(const line_filter *filter, const rc_expression *line) {
    const bool expected = filter->task->operation == RC_MEET;
    bool accepted = expected;
    for (size_t index = 0; index < filter->task->count && accepted == expected; index++) {
        if (filter->parsers[index]) {
            accepted = parser_accepts(filter->parsers[index], line);
        }
    }
    return accepted == expected;
}

static void filter_line(line_filter *filter, const rc_expression *example) {
    rc_expression *const line = expression_project(filter->context, example, filter->task->level);
    const uint32_t new_id = filter->seen.keys.count;
    const size_t size = line->length * sizeof *line->nodes;
    if (intern_bytes(&filter->seen, line->nodes, size) == new_id && passes_filter(filter, line)) {
        const rc_node *const nodes = pool_copy(get_pool(filter->result), line->nodes, size, 1);
        PUSH(get_pool(filter->result), filter->kept,
             (rc_expression){.nodes = nodes, .length = line->length, .bare = line->bare});
    }
    rc_free(line);
}

rc_language *calculate_sample_result(rc_context *context, const rc_calculation *task) {
    rc_sample *const result = NEW_OBJECT(context, rc_sample);
    line_filter filter = {context, task, ALLOCATE(get_scratch(context), rc_parser *, task->count),
                          result, .seen.pool = get_scratch(context)};
    for (size_t index = 0; index < task->count; index++) {
        require_level(task->operands[index], task->level);
        if (task->operation != RC_JOIN && index != find_first_sample(task)) {
            filter.parsers[index] = parser_new(context, task->operands[index], task->level);
        }
    }
    for (size_t index = 0; index < task->count; index++) {
        const rc_sample *const sample = rc_language_get_sample(task->operands[index]);
        for (size_t line = 0; !filter.parsers[index] && line < sample->count; line++) {
            if (!sample->examples[line].negative) {
                filter_line(&filter, &sample->examples[line]);
            }
        }
    }
    *result = (rc_sample){filter.kept.items, filter.kept.count};
    rc_language *const language = language_of_sample(context, result);
    pool_adopt(get_pool(language), result);
    return language;
}
