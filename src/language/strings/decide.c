/* A semi-decision procedure for the inclusion of string languages.
 *
 * Every string witness is the yield of a tree that the first language has and the second lacks.
 * If there is no such tree the inclusion holds. Otherwise the smallest one gives a lower bound
 * on the length of a witness, and often its yield is one. The search by length starts at that
 * bound. */

#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "language/operations.h"
#include "language/strings/search.h"
#include "parse/parser.h"

/* One inclusion. Equality is two. */
typedef struct string_inclusion {
    rc_language *first;
    rc_language *second;
    rc_parser *parser; /* for the second */
    bool proved;
    uint32_t min_words;           /* a lower bound on the length of a witness */
    const rc_expression *witness; /* one whose yield is a witness of that length, if known */
    string_search *search;
} string_inclusion;

static rc_expression *get_yield(rc_context *context, const rc_expression *tree) {
    return expression_project(context, tree, RC_LEVEL_STRING);
}

/* A sample lists its strings, so each is simply parsed. */
static void test_sample(string_inclusion *inclusion, const rc_sample *sample) {
    inclusion->min_words = UINT32_MAX;
    for (const rc_expression *next = sample->examples; next < sample->examples + sample->count;
         next++) {
        const uint32_t words = rc_expression_count_words(next);
        if (!next->negative && words < inclusion->min_words &&
            !parser_accepts(inclusion->parser, next)) {
            inclusion->witness = next;
            inclusion->min_words = words;
        }
    }
    inclusion->proved = !inclusion->witness;
}

static rc_answer decide_tree_inclusion(rc_context *context, const string_inclusion *inclusion,
                                       rc_level level) {
    SCOPE(context);
    const rc_automaton *const first = language_get_automaton(inclusion->first, level);
    const rc_automaton *const second = language_get_automaton(inclusion->second, level);
    const rc_witness_choice choice =
        level == RC_LEVEL_STRING ? RC_SMALLEST_WITNESS : RC_SHORT_WITNESS;
    budget_limit_ticks(context, STRUCTURE_TEST_TICKS);
    const rc_answer answer = automaton_decide_inclusion(context, first, second, choice);
    keep_result(context, answer.witness);
    return answer;
}

/* RC_UNKNOWN if a language lacks `level`, or after STRUCTURE_TEST_TICKS. */
static rc_answer try_tree_inclusion(rc_context *context, const string_inclusion *inclusion,
                                    rc_level level) {
    rc_answer answer = {.verdict = RC_UNKNOWN};
    if (rc_language_get_level(inclusion->first) <= level &&
        rc_language_get_level(inclusion->second) <= level) {
        const rc_status status =
            TRY(context, answer = decide_tree_inclusion(context, inclusion, level));
        check_status(context, status == RC_TOO_LARGE ? RC_OK : status);
    }
    return answer;
}

static void compare_structures(rc_context *context, string_inclusion *inclusion) {
    /* The trees of the string level are the p-structures, but for a grammar with long rules. */
    const bool binary =
        language_is_structural(inclusion->first) && language_is_structural(inclusion->second);
    inclusion->proved =
        try_tree_inclusion(context, inclusion, RC_LEVEL_F).verdict == RC_YES ||
        (!binary && try_tree_inclusion(context, inclusion, RC_LEVEL_P).verdict == RC_YES);
    if (inclusion->proved) {
        return;
    }
    const rc_answer answer = try_tree_inclusion(context, inclusion, RC_LEVEL_STRING);
    inclusion->proved = answer.verdict == RC_YES;
    inclusion->min_words = answer.witness ? rc_expression_count_words(answer.witness) : 1;
    if (answer.witness && inclusion->min_words <= RC_SENTENCE_LIMIT &&
        !parser_accepts(inclusion->parser, answer.witness)) {
        inclusion->witness = answer.witness;
    }
}

static void prepare_inclusion(rc_context *context, string_inclusion *inclusion) {
    inclusion->parser = parser_new(context, inclusion->second, RC_LEVEL_STRING);
    if (rc_language_get_sample(inclusion->first)) {
        test_sample(inclusion, rc_language_get_sample(inclusion->first));
    } else {
        compare_structures(context, inclusion);
    }
    if (!inclusion->proved && !inclusion->witness) {
        inclusion->search =
            string_search_new(context, language_get_automaton(inclusion->first, RC_LEVEL_STRING),
                              parser_get_table(inclusion->parser));
    }
}

typedef struct string_query {
    string_inclusion inclusions[2];
    int inclusion_count;
    uint32_t max_words;
} string_query;

/* Searches the strings of length `words`. Returns whether longer ones are still needed. */
static bool try_length(string_query *query, uint32_t words, int64_t *ticks_left) {
    bool is_undecided = false;
    for (string_inclusion *inclusion = query->inclusions;
         inclusion < query->inclusions + query->inclusion_count; inclusion++) {
        if (!inclusion->proved && !inclusion->witness && words >= inclusion->min_words) {
            inclusion->witness = string_search_try_length(inclusion->search, words, ticks_left);
            inclusion->min_words = words + (!inclusion->witness && *ticks_left >= 0);
            inclusion->proved = inclusion->min_words > words &&
                                string_search_is_exhausted(inclusion->search, words);
        }
        if (*ticks_left < 0 || (inclusion->witness && inclusion->min_words == words)) {
            return false;
        }
        is_undecided |= !inclusion->proved && !inclusion->witness;
    }
    return is_undecided;
}

/* Returns a status, so that the caller keeps the results when the budget ends. */
static rc_status search_lengths(rc_context *context, string_query *query) {
    ENTER(context);
    int64_t ticks_left = query->max_words ? INT64_MAX : STRING_SEARCH_TICKS;
    const uint32_t last = query->max_words && query->max_words < RC_SENTENCE_LIMIT
                              ? query->max_words
                              : RC_SENTENCE_LIMIT;
    for (uint32_t words = 1; words <= last && try_length(query, words, &ticks_left); words++) {
        report_progress(context, "no witness has %u words or fewer", words);
    }
    return leave_call(context);
}

static rc_string_answer build_answer(rc_context *context, const string_query *query) {
    rc_string_answer result = {.answer.verdict = RC_YES};
    uint32_t min_words = UINT32_MAX;
    const string_inclusion *best = nullptr;
    for (const string_inclusion *inclusion = query->inclusions;
         inclusion < query->inclusions + query->inclusion_count; inclusion++) {
        if (inclusion->proved) {
            continue;
        }
        min_words = inclusion->min_words < min_words ? inclusion->min_words : min_words;
        best = inclusion->witness && (!best || inclusion->min_words < best->min_words) ? inclusion
                                                                                       : best;
        result = (rc_string_answer){.searched_words = min_words - 1};
    }
    if (best) {
        result.answer =
            (rc_answer){RC_NO, get_yield(context, best->witness), best != query->inclusions};
    }
    return result;
}

static rc_string_answer decide_query(rc_context *context, string_query *query) {
    SCOPE(context);
    for (int index = 0; index < query->inclusion_count; index++) {
        const string_inclusion *const inclusion = &query->inclusions[index];
        if (language_has_empty_string(inclusion->first) &&
            !language_has_empty_string(inclusion->second)) {
            rc_expression *const empty = keep_result(context, NEW_OBJECT(context, rc_expression));
            return (rc_string_answer){.answer = {RC_NO, empty, index == 1}};
        }
    }
    for (int index = 0; index < query->inclusion_count; index++) {
        prepare_inclusion(context, &query->inclusions[index]);
    }
    const rc_status status = search_lengths(context, query);
    if (!rc_budget_ended(status)) {
        check_status(context, status);
    }
    rc_string_answer result = build_answer(context, query);
    result.ended_by = status;
    keep_result(context, result.answer.witness);
    return result;
}

rc_string_answer strings_decide_inclusion(rc_context *context, rc_language *first,
                                          rc_language *second, uint32_t max_words) {
    return decide_query(context,
                        &(string_query){{{.first = first, .second = second}}, 1, max_words});
}

rc_string_answer strings_decide_equality(rc_context *context, rc_language *first,
                                         rc_language *second, uint32_t max_words) {
    const string_inclusion forward = {.first = first, .second = second};
    const string_inclusion converse = {.first = second, .second = first};
    return decide_query(context, &(string_query){{forward, converse}, 2, max_words});
}

rc_answer strings_decide_emptiness(rc_context *context, rc_language *language) {
    SCOPE(context);
    rc_answer answer = {};
    if (language_has_empty_string(language)) {
        answer = (rc_answer){RC_NO, NEW_OBJECT(context, rc_expression), false};
    } else {
        answer =
            automaton_decide_emptiness(context, language_get_automaton(language, RC_LEVEL_STRING));
        answer.witness = answer.witness ? get_yield(context, answer.witness) : nullptr;
    }
    keep_result(context, answer.witness);
    return answer;
}
