/* Counts accepting runs by the inside algorithm: for each phrase, the number of runs to each state.
 * The phrases of a tree are its subtrees; those of a string are all its spans, as in CYK. */
#include "automata/enumeration/ambiguity.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"

#include <stdckdint.h>

typedef struct state_count {
    rc_state state;
    uint64_t runs;
} state_count;

/* A range of `state_counts`. */
typedef struct phrase {
    uint32_t first;
    uint32_t end;
} phrase;

typedef struct run_counter {
    memory_pool *scratch;
    const steps *form;
    ARRAY(state_count) state_counts;
    uint64_t *right; /* for each state; zero between calls */
    uint64_t *sums;  /* likewise, between phrases */
    id_array reached;
    uint64_t effort;
} run_counter;

static const phrase UNIT_PHRASE = {0, 1};

static void apply_step(run_counter *counter, const step *item, uint64_t left) {
    uint64_t product = 0;
    if (ckd_mul(&product, left, counter->right[item->right])) {
        product = UINT64_MAX;
    }
    for (uint32_t index = item->first_target; product && index < item->end_target; index++) {
        const rc_state target = counter->form->targets[index];
        if (counter->sums[target] == 0) {
            PUSH(counter->scratch, counter->reached, target);
        }
        counter->sums[target] = saturating_add(counter->sums[target], product);
    }
}

/* The state's first step whose symbol is not below this one. */
static uint32_t find_first_step(const steps *form, rc_state left, rc_symbol symbol) {
    uint32_t low = form->start[left];
    for (uint32_t high = form->start[left + 1]; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (form->items[middle].symbol < symbol) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Adds to the counts of the current phrase. RC_NONE matches any symbol. */
static void combine_phrases(run_counter *counter, rc_symbol symbol, phrase left, phrase right) {
    const steps *const form = counter->form;
    uint64_t effort = 1 + right.end - right.first;
    for (uint32_t index = right.first; index < right.end; index++) {
        counter->right[counter->state_counts.items[index].state] =
            counter->state_counts.items[index].runs;
    }
    for (uint32_t index = left.first; index < left.end; index++) {
        const state_count entry = counter->state_counts.items[index];
        const uint32_t first = find_first_step(form, entry.state, symbol == RC_NONE ? 0 : symbol);
        const uint32_t end =
            find_first_step(form, entry.state, symbol == RC_NONE ? symbol : symbol + 1);
        for (uint32_t next = first; next < end; next++) {
            apply_step(counter, &form->items[next], entry.runs);
        }
        effort += 4 + end - first;
    }
    for (uint32_t index = right.first; index < right.end; index++) {
        counter->right[counter->state_counts.items[index].state] = 0;
    }
    budget_add_ticks(pool_get_context(counter->scratch), effort);
    counter->effort += effort;
}

static phrase finish_phrase(run_counter *counter) {
    const uint32_t first = counter->state_counts.count;
    while (counter->reached.count) {
        const rc_state state = POP(counter->reached);
        PUSH(counter->scratch, counter->state_counts, (state_count){state, counter->sums[state]});
        counter->sums[state] = 0;
    }
    return (phrase){first, counter->state_counts.count};
}

static phrase apply_symbol(run_counter *counter, rc_symbol symbol, phrase left, phrase right) {
    combine_phrases(counter, symbol, left, right);
    return finish_phrase(counter);
}

static phrase count_tree_runs(run_counter *counter, const rc_expression *tree) {
    phrase *const stack = ALLOCATE(counter->scratch, phrase, tree->length);
    uint32_t depth = 0;
    for (uint32_t index = 0; index < tree->length; index++) {
        const rc_node node = tree->nodes[index];
        depth -= node.parts;
        phrase result =
            apply_symbol(counter, node.symbol, node.parts > 0 ? stack[depth] : UNIT_PHRASE,
                         node.parts > 1 ? stack[depth + 1] : UNIT_PHRASE);
        for (uint32_t part = 2; part < node.parts; part++) {
            result = apply_symbol(counter, node.symbol, result, stack[depth + part]);
        }
        stack[depth++] = result;
    }
    return stack[0];
}

static phrase count_string_runs(run_counter *counter, const rc_node *words, size_t length) {
    phrase *const spans =
        ALLOCATE(counter->scratch, phrase, length * length); /* first, last word */
    for (size_t last = 0; last < length; last++) {
        spans[last * length + last] =
            apply_symbol(counter, words[last].symbol, UNIT_PHRASE, UNIT_PHRASE);
        for (size_t first = last; first-- > 0;) {
            for (size_t split = first; split < last; split++) {
                combine_phrases(counter, RC_NONE, spans[first * length + split],
                                spans[(split + 1) * length + last]);
            }
            spans[first * length + last] = finish_phrase(counter);
        }
    }
    return spans[length - 1];
}

uint64_t count_runs(rc_context *context, const steps *form, const rc_expression *member,
                    uint64_t *effort) {
    memory_pool *const scratch = pool_new(context);
    run_counter counter = {scratch, form, .right = ALLOCATE(scratch, uint64_t, form->state_count),
                           .sums = ALLOCATE(scratch, uint64_t, form->state_count)};
    PUSH(scratch, counter.state_counts, (state_count){form->unit, 1});
    const phrase result = member->bare
                              ? count_string_runs(&counter, member->nodes, member->length - 1)
                              : count_tree_runs(&counter, member);
    uint64_t total = 0;
    for (uint32_t index = result.first; index < result.end; index++) {
        if (is_final(form, counter.state_counts.items[index].state)) {
            total = saturating_add(total, counter.state_counts.items[index].runs);
        }
    }
    *effort += counter.effort + form->state_count / 4;
    pool_free(scratch);
    return total;
}
