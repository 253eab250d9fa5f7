/* Classifies f-structures or p-structures by building phrases from shorter ones.
 *
 * Two things keep this far below the number of all structures. Phrases of one length and behavior
 * are one item, with a weight, and one state of the automaton of UA. And impossibility is
 * inherited: a phrase that has a type in no hypothesis is dropped, with all that would contain it.
 * It has a type if and only if it is possible as the argument of a new word, whose own type is
 * exempt from any limit on the order. Likewise, a phrase that forms no sentence as the functor of a
 * new word forms none as the functor of any phrase. */
#include "base/budget.h"
#include "base/call.h"
#include "base/symbols.h"
#include "base/tuning.h"
#include "learn/version_space/boundary/region_counter.h"

#include <stdio.h>

/* For a word, `left` and `right` are RC_NONE. */
typedef struct phrase {
    rc_symbol symbol;
    uint32_t left;
    uint32_t right;
    uint32_t behavior;
    rc_state state;     /* in the automaton of UA; RC_NONE until the phrase is known to need one */
    bool never_head[2]; /* as the functor of RC_FORWARD or RC_BACKWARD, it gives no sentence */
} phrase;

/* One way to form a pending phrase. */
typedef struct pending_rule {
    rc_symbol symbol;
    rc_state children[2];
    uint32_t phrase_id;
} pending_rule;

struct tree_counter {
    region_counter *counter;
    memory_pool *pool;
    ARRAY(phrase) phrases;
    ARRAY(mpz_t *) weights; /* in blocks of BOUNDARY_WEIGHT_BLOCK */
    id_array start;         /* of the phrases of each length, from 1 */
    uint32_t first_pending; /* the phrases from here on are still to be classified */
    ARRAY(pending_rule) rules;
    pair_map phrase_ids; /* the pending phrase of each behavior */
    query_batch parts;   /* it has no space if the family has no test for parts */
    rc_symbol new_word;
    id_array stack;
};

static mpz_ptr get_weight(const tree_counter *trees, uint32_t id) {
    return trees->weights.items[id / BOUNDARY_WEIGHT_BLOCK][id % BOUNDARY_WEIGHT_BLOCK];
}

/* Its weight is zero. */
static uint32_t add_phrase(tree_counter *trees, phrase added) {
    const uint32_t id = trees->phrases.count;
    if (id / BOUNDARY_WEIGHT_BLOCK == trees->weights.count) {
        numbers_check_memory(trees->counter->context, (double)id * (32 + trees->counter->length));
        PUSH(trees->pool, trees->weights, numbers_new(trees->pool, BOUNDARY_WEIGHT_BLOCK));
    }
    PUSH(trees->pool, trees->phrases, added);
    mpz_set_ui(get_weight(trees, id), 0);
    return id;
}

/* Postfix order is the reverse of root, right, left. */
static void append_nodes(tree_counter *trees, uint32_t id, query_batch *batch) {
    const uint32_t node_count = 2 * trees->counter->length - 1;
    RESERVE(batch->pool, batch->nodes, node_count);
    batch->nodes.count += node_count;
    rc_node *next = batch->nodes.items + batch->nodes.count;
    PUSH(trees->pool, trees->stack, id);
    while (trees->stack.count) {
        const phrase top = trees->phrases.items[POP(trees->stack)];
        *--next = (rc_node){top.symbol, top.left == RC_NONE ? 0 : 2};
        if (top.left != RC_NONE) {
            PUSH(trees->pool, trees->stack, top.left);
            PUSH(trees->pool, trees->stack, top.right);
        }
    }
}

/* Gives a phrase a state, which marks it as occurring in some member of UA. */
static void mark_viable(tree_counter *trees, uint32_t id, bool sentence) {
    region_counter *const counter = trees->counter;
    phrase *const viable = &trees->phrases.items[id];
    viable->state = counter->length == 1 ? id : counter->upper ? counter->state_count++ : 0;
    if (counter->upper) {
        builder_add_state(counter->upper, viable->state, sentence);
    }
}

/* Counts the pending phrases that can be sentences, and marks them viable. */
static void classify_sentences(tree_counter *trees, id_array *queried) {
    region_counter *const counter = trees->counter;
    for (uint32_t id = trees->first_pending; id < trees->phrases.count; id++) {
        const uint32_t key =
            project_to_sentence(counter->behaviors, trees->phrases.items[id].behavior);
        if (key != NO_READING) {
            append_nodes(trees, id, &counter->sentences);
            query_batch_add(&counter->sentences, key, false);
            PUSH(trees->pool, *queried, id);
        }
    }
    query_batch_run(&counter->sentences);
    for (uint32_t index = 0; index < queried->count; index++) {
        if (add_to_region(counter, index, get_weight(trees, queried->items[index]))) {
            mark_viable(trees, queried->items[index], true);
        }
    }
    query_batch_clear(&counter->sentences);
}

/* Marks viable the other pending phrases that can have a type. */
static void classify_parts(tree_counter *trees, id_array *queried) {
    query_batch *const parts = &trees->parts;
    for (uint32_t id = trees->first_pending; id < trees->phrases.count; id++) {
        const uint32_t behavior = trees->phrases.items[id].behavior;
        if (trees->phrases.items[id].state != RC_NONE) {
            continue;
        }
        if (!parts->space || (trees->counter->reduced.complete && behavior != OPEN_BEHAVIOR)) {
            mark_viable(trees, id, false);
            continue;
        }
        PUSH(parts->pool, parts->nodes, (rc_node){trees->new_word, 0});
        append_nodes(trees, id, parts);
        PUSH(parts->pool, parts->nodes, (rc_node){RC_FORWARD, 2});
        query_batch_add(parts, project_to_part(trees->counter->behaviors, behavior), false);
        PUSH(trees->pool, *queried, id);
    }
    query_batch_run(parts);
    for (uint32_t index = 0; index < queried->count; index++) {
        if (parts->queries.items[index].region != RC_IMPOSSIBLE) {
            mark_viable(trees, queried->items[index], false);
        }
    }
    query_batch_clear(parts);
}

/* Sets `never_head` for the phrases from `first` on. Closed phrases have no need of it. */
static void classify_heads(tree_counter *trees, uint32_t first) {
    query_batch *const parts = &trees->parts;
    if (!parts->space || first == trees->phrases.count ||
        LAST(trees->counter->classes).behavior != OPEN_BEHAVIOR) {
        return;
    }
    for (uint32_t id = first; id < trees->phrases.count; id++) {
        append_nodes(trees, id, parts);
        PUSH(parts->pool, parts->nodes, (rc_node){trees->new_word, 0});
        PUSH(parts->pool, parts->nodes, (rc_node){RC_FORWARD, 2});
        query_batch_add(parts, RC_NONE, false);
        PUSH(parts->pool, parts->nodes, (rc_node){trees->new_word, 0});
        append_nodes(trees, id, parts);
        PUSH(parts->pool, parts->nodes, (rc_node){RC_BACKWARD, 2});
        query_batch_add(parts, RC_NONE, false);
    }
    query_batch_run(parts);
    for (uint32_t index = 0; index < parts->queries.count; index++) {
        trees->phrases.items[first + index / 2].never_head[index % 2] =
            parts->queries.items[index].region == RC_IMPOSSIBLE;
    }
    query_batch_clear(parts);
}

/* Counts the pending phrases, and keeps those that a longer one can contain. */
static void classify_pending(tree_counter *trees) {
    const region_counter *const counter = trees->counter;
    const bool longest = counter->length == counter->options.max_words;
    const uint32_t first = trees->first_pending;
    id_array queried = {};
    classify_sentences(trees, &queried);
    queried.count = 0;
    if (!longest) {
        classify_parts(trees, &queried);
    }
    pool_release(trees->pool, queried.items);
    while (trees->rules.count) {
        const pending_rule rule = POP(trees->rules);
        const rc_state target = trees->phrases.items[rule.phrase_id].state;
        if (target != RC_NONE) {
            builder_add_rule(counter->upper, rule.symbol, rule.children, target);
        }
    }
    for (uint32_t id = trees->first_pending; !longest && id < trees->phrases.count; id++) {
        if (trees->phrases.items[id].state != RC_NONE) {
            mpz_swap(get_weight(trees, trees->first_pending), get_weight(trees, id));
            trees->phrases.items[trees->first_pending++] = trees->phrases.items[id];
        }
    }
    trees->phrases.count = trees->first_pending;
    classify_heads(trees, first);
}

static void add_bracket(tree_counter *trees, rc_symbol symbol, uint32_t left, uint32_t right) {
    const region_counter *const counter = trees->counter;
    const phrase children[] = {trees->phrases.items[left], trees->phrases.items[right]};
    const bool longest = counter->length == counter->options.max_words;
    if (longest && (symbol == RC_BACKWARD || children[0].never_head[RC_FORWARD]) &&
        (symbol == RC_FORWARD || children[1].never_head[RC_BACKWARD])) {
        return;
    }
    uint32_t behavior =
        combine_behaviors(counter->behaviors, symbol, children[0].behavior, children[1].behavior);
    if (longest) {
        behavior = project_to_sentence(counter->behaviors, behavior);
    }
    if (behavior == NO_READING) {
        return;
    }
    uint32_t id = behavior == OPEN_BEHAVIOR ? RC_NONE : map_get(&trees->phrase_ids, behavior, 0);
    if (id == RC_NONE) {
        id = add_phrase(trees, (phrase){symbol, left, right, behavior, .state = RC_NONE});
    }
    if (behavior != OPEN_BEHAVIOR) {
        *map_get_or_insert(&trees->phrase_ids, behavior, 0) = id;
    }
    if (counter->upper) {
        PUSH(trees->pool, trees->rules,
             (pending_rule){symbol, {children[0].state, children[1].state}, id});
    }
    mpz_addmul(get_weight(trees, id), get_weight(trees, left), get_weight(trees, right));
}

/* The weight of a closed phrase is final only after all splits, so these have a pass of their own.
 * Open phrases are classified a batch at a time. */
static void add_brackets(tree_counter *trees, uint32_t left_words, bool closed) {
    const region_counter *const counter = trees->counter;
    const uint32_t *const lefts = &trees->start.items[left_words];
    const uint32_t *const rights = &trees->start.items[counter->length - left_words];
    const bool indexed = counter->options.level == RC_LEVEL_F;
    for (uint32_t left = lefts[0]; left < lefts[1]; left++) {
        report_progress(counter->context, "length %u: %u phrases", counter->length,
                        trees->phrases.count);
        for (uint32_t right = rights[0]; right < rights[1]; right++) {
            budget_add_ticks(counter->context, 4);
            if (closed != (trees->phrases.items[left].behavior != OPEN_BEHAVIOR &&
                           trees->phrases.items[right].behavior != OPEN_BEHAVIOR)) {
                continue;
            }
            add_bracket(trees, indexed ? RC_FORWARD : RC_PHRASE, left, right);
            if (indexed) {
                add_bracket(trees, RC_BACKWARD, left, right);
            }
            if (!closed && trees->phrases.count - trees->first_pending >= BOUNDARY_BATCH_SIZE) {
                classify_pending(trees);
            }
        }
    }
}

void count_tree_regions(tree_counter *trees) {
    const region_counter *const counter = trees->counter;
    EXTEND_TO(trees->pool, trees->start, counter->length, trees->phrases.count);
    map_clear(&trees->phrase_ids);
    for (uint32_t index = 0; counter->length == 1 && index < counter->classes.count; index++) {
        const word_class class = counter->classes.items[index];
        const phrase word = {class.word, RC_NONE, RC_NONE, class.behavior, .state = RC_NONE};
        mpz_set_ui(get_weight(trees, add_phrase(trees, word)), class.size);
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t left_words = 1; left_words < counter->length; left_words++) {
            add_brackets(trees, left_words, pass == 0);
        }
        classify_pending(trees);
    }
}

static rc_symbol intern_unused_word(rc_context *context) {
    const uint32_t symbol_count = rc_count_symbols(context);
    rc_symbol word = 0;
    for (uint32_t number = symbol_count; word < symbol_count; number++) {
        char name[32];
        snprintf(name, sizeof name, "new word %u", number);
        word = symbol_intern_string(context, name, 0);
    }
    return word;
}

tree_counter *tree_counter_new(region_counter *counter) {
    memory_pool *const pool = counter->pool;
    tree_counter *const trees = ALLOCATE(pool, tree_counter, 1);
    *trees = (tree_counter){counter, pool, .phrase_ids.pool = pool,
                            .parts = {pool, .space = counter->reduced.parts},
                            .new_word = intern_unused_word(counter->context)};
    return trees;
}
