/* NLTK's categories and its rule of application (nltk.ccg.api). A functor takes any argument that
 * has at least the features that it requires. Slashes inside the argument must have the same
 * restrictions, but NLTK does not compare their directions, so neither does this. */
#include "base/budget.h"
#include "base/map.h"
#include "formats/nltk.h"

static const char *get_atom_name(const ccg_lexicon *ccg, category_node atom) {
    return rc_symbol_get_name(pool_get_context(ccg->pool), atom.result);
}

static category_info compute_category_info(ccg_lexicon *ccg, category_node node) {
    if (node.kind == RC_TYPE_VARIABLE) {
        return (category_info){node, intern_bytes(&ccg->skeletons, "", 0), true};
    }
    if (node.kind == RC_TYPE_ATOM) {
        const char *const name = get_atom_name(ccg, node);
        return (category_info){node, intern_bytes(&ccg->skeletons, name, strcspn(name, "[")),
                               false};
    }
    const category_info result = ccg->categories.items[node.result];
    const category_info argument = ccg->categories.items[node.argument];
    /* No name starts with the bytes of 0. */
    const uint32_t key[] = {0, result.skeleton, argument.skeleton, node.restrictions};
    return (category_info){node, intern_bytes(&ccg->skeletons, key, sizeof key),
                           result.has_variable || argument.has_variable};
}

category intern_category(ccg_lexicon *ccg, category_node node) {
    const category id = intern_bytes(&ccg->nodes, &node, sizeof node);
    EXTEND_TO(ccg->pool, ccg->categories, id, compute_category_info(ccg, node));
    return id;
}

ccg_lexicon ccg_lexicon_new(memory_pool *pool) {
    ccg_lexicon ccg = {.pool = pool, .start = RC_NONE};
    ccg.nodes.pool = ccg.skeletons.pool = pool;
    intern_category(&ccg, (category_node){.kind = RC_TYPE_VARIABLE});
    return ccg;
}

/* The features of an atom start after each [ and each comma. */
static const char *find_next_feature(const char *cursor) {
    cursor = strpbrk(cursor, "[,");
    return cursor ? cursor + 1 : nullptr;
}

static bool has_features(const char *actual, const char *expected) {
    for (expected = find_next_feature(expected); expected; expected = find_next_feature(expected)) {
        const size_t length = strcspn(expected, ",]");
        const char *feature = find_next_feature(actual);
        while (feature &&
               (strcspn(feature, ",]") != length || memcmp(feature, expected, length) != 0)) {
            feature = find_next_feature(feature);
        }
        if (!feature) {
            return false;
        }
    }
    return true;
}

static void push_pair(ccg_lexicon *ccg, category expected, category actual) {
    PUSH(ccg->pool, ccg->stack, expected);
    PUSH(ccg->pool, ccg->stack, actual);
}

/* Results are compared before arguments, and `var` is bound to the first category that it matches.
 */
static bool match_category(ccg_lexicon *ccg, category expected, category actual, category *value) {
    ccg->stack.count = 0;
    push_pair(ccg, expected, actual);
    while (ccg->stack.count) {
        budget_add_ticks(pool_get_context(ccg->pool), 8);
        actual = POP(ccg->stack);
        expected = POP(ccg->stack);
        if (expected == VARIABLE_CATEGORY) {
            expected = *value = *value == RC_NONE ? actual : *value;
        }
        if (expected == actual) {
            continue;
        }
        const category_info expected_info = ccg->categories.items[expected];
        const category_info actual_info = ccg->categories.items[actual];
        if (!is_functor_category(ccg, expected) || !is_functor_category(ccg, actual)) {
            if (expected_info.skeleton != actual_info.skeleton ||
                !has_features(get_atom_name(ccg, actual_info.node),
                              get_atom_name(ccg, expected_info.node))) {
                return false;
            }
        } else if (expected_info.node.restrictions != actual_info.node.restrictions) {
            return false;
        } else {
            push_pair(ccg, expected_info.node.argument, actual_info.node.argument);
            push_pair(ccg, expected_info.node.result, actual_info.node.result);
        }
    }
    return true;
}

static category substitute_variable(ccg_lexicon *ccg, category root, category value) {
    pair_map results = {.pool = ccg->pool};
    *map_get_or_insert(&results, VARIABLE_CATEGORY, 0) = value;
    ccg->stack.count = 0;
    PUSH(ccg->pool, ccg->stack, root);
    while (ccg->stack.count) {
        const category current = LAST(ccg->stack);
        category_node node = get_category_node(ccg, current);
        if (map_get(&results, current, 0) != RC_NONE) {
            ccg->stack.count--;
        } else if (!ccg->categories.items[current].has_variable) {
            *map_get_or_insert(&results, current, 0) = current;
        } else if (map_get(&results, node.result, 0) == RC_NONE) {
            PUSH(ccg->pool, ccg->stack, node.result);
        } else if (map_get(&results, node.argument, 0) == RC_NONE) {
            PUSH(ccg->pool, ccg->stack, node.argument);
        } else {
            node.result = map_get(&results, node.result, 0);
            node.argument = map_get(&results, node.argument, 0);
            *map_get_or_insert(&results, current, 0) = intern_category(ccg, node);
        }
    }
    const category result = map_get(&results, root, 0);
    pool_release(ccg->pool, results.slots);
    return result;
}

category apply_category(ccg_lexicon *ccg, category functor, category argument) {
    const category_node node = get_category_node(ccg, functor);
    category value = RC_NONE;
    if (!match_category(ccg, node.argument, argument, &value)) {
        return RC_NONE;
    }
    return value == RC_NONE ? node.result : substitute_variable(ccg, node.result, value);
}
