/* Counts and enumerates the members of a language by length. Trees and strings are both converted
 * to unambiguous families (family.h), which share the algorithms. */
#include "automata/enumeration/enumeration.h"

#include "automata/automata.h"
#include "automata/enumeration/extent.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/numbers.h"
#include "base/tuning.h"

/* The previous table is not freed, since an enumeration may still use it. */
static void set_tree_families(rc_enumeration *enumeration, tree_families trees, uint32_t words) {
    enumeration->trees = trees;
    enumeration->table = trees.table;
    enumeration->described_length = words;
    pool_adopt(get_pool(enumeration), trees.table);
}

static rc_status build_tree_families(rc_context *context, rc_enumeration *enumeration,
                                     uint32_t words, bool is_shared) {
    ENTER(context);
    const exploration_bounds bounds = {words, enumeration->extent.unary_words,
                                       is_shared ? COUNT_MAX_SHARED_RULES : RC_RULE_LIMIT};
    const rc_automaton *const automaton =
        is_shared ? enumeration->automaton
                  : restrict_to_length(context, enumeration->automaton, words);
    set_tree_families(enumeration, describe_trees(context, automaton, bounds), words);
    return leave_call(context);
}

rc_enumeration *enumeration_new(rc_context *context, const rc_automaton *automaton, rc_level level,
                                uint32_t max_words) {
    SCOPE(context);
    rc_enumeration *const enumeration = NEW_OBJECT(context, rc_enumeration);
    memory_pool *const pool = get_pool(enumeration);
    enumeration->listing.pool = enumeration->sampling.pool = pool;
    rc_automaton *const reduced =
        automaton_reduce(context, prepare_for_counting(context, automaton, level));
    pool_adopt(pool, reduced);
    enumeration->automaton = reduced;
    enumeration->extent = measure_extent(context, reduced);
    enumeration->max_words = enumeration->longest = max_words;
    if (enumeration->extent.finite && enumeration->extent.longest < max_words) {
        enumeration->longest = (uint32_t)enumeration->extent.longest;
    }
    enumeration->numbers = numbers_new(pool, 2);
    if (level == RC_LEVEL_STRING) {
        enumeration->table = families_new(context);
        pool_adopt(pool, enumeration->table);
        enumeration->strings = describe_strings(enumeration->table, reduced);
        pool_adopt(pool, enumeration->strings);
    } else if (is_deterministic(context, reduced)) {
        const steps form = build_binary_form(get_scratch(context), reduced);
        set_tree_families(enumeration,
                          describe_runs(context, &form, enumeration->extent.unary_words),
                          enumeration->longest);
    } else {
        const rc_status status =
            build_tree_families(context, enumeration, enumeration->longest, true);
        check_status(context, status == RC_TOO_LARGE ? RC_OK : status);
    }
    return keep_result(context, enumeration);
}

family_id get_family_of_length(rc_context *context, rc_enumeration *enumeration, uint32_t words) {
    if (enumeration->strings) {
        return count_strings(enumeration->strings, words);
    }
    if (words > enumeration->described_length) {
        check_status(context, build_tree_families(context, enumeration, words, false));
    }
    count_trees(&enumeration->trees, words);
    return enumeration->trees.root;
}

mpz_srcptr count_members(rc_context *context, rc_enumeration *enumeration, uint32_t words) {
    if (words == 0 || words > enumeration->longest) {
        return nullptr;
    }
    const family_id members = get_family_of_length(context, enumeration, words);
    return get_count(&enumeration->table->all.items[members], words);
}

void enumeration_count(rc_enumeration *enumeration, uint32_t words, mpz_t count) {
    rc_context *const context = get_context(enumeration);
    SCOPE(context);
    if (words > enumeration->max_words) {
        raise_error(context, RC_BAD_ARGUMENT, "`words` exceeds `max_words`, which is %u",
                    enumeration->max_words);
    }
    mpz_srcptr result = count_members(context, enumeration, words);
    budget_add_ticks(context, 64);
    mpz_set_ui(count, 0);
    if (result) {
        mpz_set(count, result);
    }
}

const rc_expression *get_chosen_member(rc_enumeration *enumeration, member_iterator *iterator) {
    if (!enumeration->strings) {
        enumeration->member =
            (rc_expression){.nodes = iterator->nodes.items, .length = iterator->nodes.count};
        return &enumeration->member;
    }
    /* An enumeration of strings has only word nodes, so this does not move them. */
    RESERVE(iterator->pool, iterator->nodes, 1);
    uint32_t words = 0;
    for (uint32_t index = 0; index < iterator->nodes.count; index++) {
        iterator->nodes.items[words] = iterator->nodes.items[index];
        words += iterator->nodes.items[index].parts == 0;
    }
    iterator->nodes.items[words] = (rc_node){RC_PHRASE, words};
    enumeration->member = (rc_expression){
        .nodes = iterator->nodes.items, .length = words + (words > 1), .bare = words > 1};
    return &enumeration->member;
}

static bool advance_enumeration(rc_context *context, rc_enumeration *enumeration) {
    if (choose_next(&enumeration->listing)) {
        return true;
    }
    while (enumeration->listed_length < enumeration->longest) {
        if (count_members(context, enumeration, ++enumeration->listed_length)) {
            const family_id members =
                get_family_of_length(context, enumeration, enumeration->listed_length);
            choose_member(&enumeration->listing, enumeration->table, members,
                          enumeration->listed_length, nullptr);
            return true;
        }
    }
    return false;
}

const rc_expression *enumeration_next(rc_enumeration *enumeration) {
    rc_context *const context = get_context(enumeration);
    SCOPE(context);
    return advance_enumeration(context, enumeration)
               ? get_chosen_member(enumeration, &enumeration->listing)
               : nullptr;
}

bool rc_enumeration_is_length_done(const rc_enumeration *enumeration) {
    return !has_next(&enumeration->listing);
}
