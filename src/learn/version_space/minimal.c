/* Hypotheses with minimal languages (the function psi of Buszkowski §4), by branch and bound.
 *
 * A grammar's language only grows as the listing completes it. So a partial grammar need not change
 * for an example that it generates; and if one answer is enough, it is pruned as soon as its
 * language is no subset of the smallest one so far. After GRAMMARS_BEFORE_DESCENT partial grammars,
 * the solver takes over if it can (descent.h). */
#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "language/operations.h"
#include "learn/core/space.h"
#include "learn/version_space/descent.h"
#include "learn/version_space/version_space.h"

typedef struct minimal_search {
    listing members;
    rc_context *context;
    rc_level level; /* of trees */
    rc_minimal_choice choice;
    ARRAY(rc_language *) antichain; /* none includes another */
    memory_pool *pool;
    uint64_t remaining_partials; /* how many more partial grammars to consider */
} minimal_search;

/* At the level of structures. */
static bool is_included(const minimal_search *search, rc_language *first, rc_language *second) {
    const rc_answer answer =
        automaton_decide_inclusion(search->context, language_get_automaton(first, search->level),
                                   language_get_automaton(second, search->level), RC_SHORT_WITNESS);
    rc_free(answer.witness);
    return answer.verdict == RC_YES;
}

static bool is_promising(listing *members, rc_language *partial) {
    minimal_search *const search = (minimal_search *)members;
    if (!search->remaining_partials) {
        return false;
    }
    search->remaining_partials--;
    report_progress(search->context, "looking for smaller languages; %u candidates",
                    search->antichain.count);
    return search->choice == RC_ALL_MINIMAL ||
           is_included(search, partial, search->antichain.items[0]);
}

static bool is_improvement(const minimal_search *search, rc_language *member) {
    for (uint32_t index = 0; index < search->antichain.count; index++) {
        if (is_included(search, search->antichain.items[index], member)) {
            return false;
        }
    }
    return search->choice == RC_ALL_MINIMAL ||
           is_included(search, member, search->antichain.items[0]);
}

static bool add_to_antichain(listing *members, rc_language *member) {
    minimal_search *const search = (minimal_search *)members;
    if (!is_improvement(search, member)) {
        rc_free(member);
        return true;
    }
    uint32_t retained_count = 0;
    for (uint32_t index = 0; index < search->antichain.count; index++) {
        if (is_included(search, member, search->antichain.items[index])) {
            rc_free(search->antichain.items[index]);
        } else {
            search->antichain.items[retained_count++] = search->antichain.items[index];
        }
    }
    search->antichain.count = retained_count;
    pool_adopt(search->pool, member);
    PUSH(search->pool, search->antichain, member);
    return true;
}

static void search_space(minimal_search *search, const rc_space *space) {
    if (search->choice == RC_ONE_MINIMAL) {
        search->remaining_partials = GRAMMARS_BEFORE_DESCENT;
        space->methods->list(search->context, space, &search->members);
        if (search->remaining_partials || descend_to_minimal(search->context, space, search->level,
                                                             &search->antichain.items[0])) {
            return;
        }
    }
    search->remaining_partials = UINT64_MAX;
    space->methods->list(search->context, space, &search->members);
}

static rc_verdict decide_string_inclusion(const minimal_search *search, uint32_t first,
                                          uint32_t second) {
    const rc_string_answer answer =
        strings_decide_inclusion(search->context, search->antichain.items[first],
                                 search->antichain.items[second], MINIMAL_WITNESS_WORDS);
    check_status(search->context, answer.ended_by);
    rc_free(answer.answer.witness);
    return answer.answer.verdict;
}

/* Whether its string language is minimal. With `all`, only the first of equal languages counts.
 */
static rc_verdict has_minimal_strings(const minimal_search *search, uint32_t candidate, bool all) {
    rc_verdict minimal = RC_YES;
    for (uint32_t other = 0; other < search->antichain.count; other++) {
        const rc_verdict includes_other =
            other == candidate ? RC_NO : decide_string_inclusion(search, other, candidate);
        if (includes_other == RC_NO) {
            continue;
        }
        const rc_verdict included_in_other =
            all && other < candidate ? RC_NO : decide_string_inclusion(search, candidate, other);
        if (includes_other == RC_YES && included_in_other == RC_NO) {
            return RC_NO;
        }
        minimal = included_in_other == RC_YES ? minimal : RC_UNKNOWN;
    }
    return minimal;
}

/* Each minimal string language is that of a minimal p-language, so those are the candidates. */
static bool keep_minimal_strings(minimal_search *search, rc_minimal_choice choice) {
    const bool all = choice == RC_ALL_MINIMAL;
    id_array chosen = {};
    for (uint32_t index = 0; index < search->antichain.count && (all || !chosen.count); index++) {
        const rc_verdict minimal = has_minimal_strings(search, index, all);
        if (minimal == RC_UNKNOWN && all) {
            return false;
        }
        if (minimal == RC_YES) {
            PUSH(search->pool, chosen, index);
        }
    }
    for (uint32_t index = 0; index < chosen.count; index++) {
        search->antichain.items[index] = search->antichain.items[chosen.items[index]];
    }
    search->antichain.count = chosen.count;
    return chosen.count > 0;
}

bool space_list_minimal(rc_context *context, const rc_space *space, rc_level level,
                        rc_minimal_choice choice, rc_member_visitor *visit, void *user) {
    SCOPE(context);
    const bool strings = level == RC_LEVEL_STRING;
    minimal_search search = {
        .members = {add_to_antichain, is_promising},
        .context = context,
        .level = strings ? RC_LEVEL_P : level,
        .choice = strings ? RC_ALL_MINIMAL : choice,
        .pool = pool_new(context),
    };
    void *const searcher = space->methods->open(context, space);
    rc_language *const first = find_hypothesis(space, searcher, &(rc_sample){});
    if (first) {
        pool_adopt(search.pool, first);
        PUSH(search.pool, search.antichain, first);
        search_space(&search, space);
    }
    const bool decided = !first || !strings || keep_minimal_strings(&search, choice);
    for (uint32_t index = 0; decided && index < search.antichain.count; index++) {
        if (!visit(user, search.antichain.items[index])) {
            break;
        }
    }
    return decided;
}
