/* Packs the targets of each step into words of a bit set, grouped by left state. */
#include "automata/subsets/packed_transitions.h"

/* Appends the packed transitions of `item` at `end`, and returns the new end. */
static packed_transition *pack_step(const steps *form, const step *item, packed_transition *end) {
    uint32_t block = RC_NONE;
    uint64_t word = 0;
    for (uint32_t index = item->first_target; index < item->end_target; index++) {
        const rc_state target = form->targets[index];
        if (form->live[target]) {
            const bool same_block = target / 64 == block;
            block = target / 64;
            word = (same_block ? word : 0) | UINT64_C(1) << target % 64;
            end += !same_block;
            end[-1] = (packed_transition){item->symbol, item->right, block, word};
        }
    }
    return end;
}

transition_index build_transition_index(memory_pool *pool, const steps *form) {
    packed_transition *const items = pool_resize(pool, nullptr, form->target_count, sizeof *items);
    transition_range *const ranges = ALLOCATE(pool, transition_range, form->state_count);
    packed_transition *end = items;
    for (rc_state state = 0; state < form->state_count; state++) {
        transition_range *const range = &ranges[state];
        range->first = (uint32_t)(end - items);
        for (uint32_t index = form->start[state]; index < form->start[state + 1]; index++) {
            end = pack_step(form, &form->items[index], end);
            range->symbols |= UINT64_C(1) << form->items[index].symbol % 64;
        }
        range->count = (uint32_t)(end - items) - range->first;
    }
    return (transition_index){items, ranges};
}
