/* Classifies strings, one for each sequence of word classes. A string's behavior is the union of
 * those of its splits, which are looked up in the tables of the shorter lengths. So a string of
 * closed words needs no search if it has no reading as a sentence, or the same as an earlier one.
 *
 * The automaton of UA has one right-branching tree for each string, and a state for each suffix. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/version_space/boundary/region_counter.h"

struct string_counter {
    region_counter *counter;
    uint32_t closed_count; /* of classes */
    /* For each length from 1: the behaviors of its strings of closed words, in counting order. */
    ARRAY(id_array) tables;
    id_array digits;         /* the classes of the current string */
    id_array batch_digits;   /* those of each string in the batch */
    pair_map concatenations; /* from two behavior_table */
    pair_map suffix_states;  /* from a class and the state of the rest */
    mpz_ptr weight;
};

static uint32_t get_substring_behavior(const string_counter *strings, uint32_t start,
                                       uint32_t end) {
    uint32_t index = 0;
    for (uint32_t position = start; position < end; position++) {
        index = index * strings->closed_count + strings->digits.items[position];
    }
    return strings->tables.items[end - start - 1].items[index];
}

static uint32_t concatenate_behaviors(string_counter *strings, uint32_t left, uint32_t right) {
    uint32_t behavior =
        left == OPEN_BEHAVIOR ? RC_NONE : map_get(&strings->concatenations, left, right);
    if (behavior == RC_NONE) {
        behavior = combine_behaviors(strings->counter->behaviors, RC_PHRASE, left, right);
        if (left != OPEN_BEHAVIOR) {
            *map_get_or_insert(&strings->concatenations, left, right) = behavior;
        }
    }
    return behavior;
}

static uint32_t compute_current_behavior(string_counter *strings) {
    const region_counter *const counter = strings->counter;
    const uint32_t length = counter->length;
    for (uint32_t position = 0; position < length; position++) {
        if (strings->digits.items[position] >= strings->closed_count) {
            return OPEN_BEHAVIOR;
        }
    }
    uint32_t behavior =
        length == 1 ? counter->classes.items[strings->digits.items[0]].behavior : NO_READING;
    for (uint32_t split = 1; split < length && behavior != OPEN_BEHAVIOR; split++) {
        const uint32_t joined =
            concatenate_behaviors(strings, get_substring_behavior(strings, 0, split),
                                  get_substring_behavior(strings, split, length));
        behavior = unite_behaviors(counter->behaviors, behavior, joined);
    }
    if (length < counter->options.max_words) {
        PUSH(counter->pool, LAST(strings->tables), behavior);
    }
    return behavior;
}

static void enqueue_current_string(string_counter *strings) {
    region_counter *const counter = strings->counter;
    const uint32_t key = project_to_sentence(counter->behaviors, compute_current_behavior(strings));
    if (key == NO_READING) {
        return;
    }
    for (uint32_t position = 0; position < counter->length; position++) {
        const uint32_t class_id = strings->digits.items[position];
        PUSH(counter->pool, counter->sentences.nodes,
             (rc_node){counter->classes.items[class_id].word, 0});
        PUSH(counter->pool, strings->batch_digits, class_id);
    }
    if (counter->length > 1) {
        PUSH(counter->pool, counter->sentences.nodes, (rc_node){RC_PHRASE, counter->length});
    }
    query_batch_add(&counter->sentences, key, counter->length > 1);
}

static void add_to_automaton(string_counter *strings, const uint32_t *class_ids) {
    region_counter *const counter = strings->counter;
    rc_state state = class_ids[counter->length - 1];
    for (uint32_t position = counter->length - 1; position-- > 0;) {
        const rc_state children[] = {class_ids[position], state};
        rc_state *const suffix = map_get_or_insert(&strings->suffix_states, children[0], state);
        if (*suffix == RC_NONE) {
            *suffix = counter->state_count++;
            builder_add_rule(counter->upper, RC_PHRASE, children, *suffix);
        }
        state = *suffix;
    }
    builder_add_state(counter->upper, state, true);
}

static void classify_batch(string_counter *strings) {
    region_counter *const counter = strings->counter;
    query_batch_run(&counter->sentences);
    for (uint32_t index = 0; index < counter->sentences.queries.count; index++) {
        const uint32_t *const class_ids =
            &strings->batch_digits.items[(size_t)index * counter->length];
        mpz_set_ui(strings->weight, 1);
        for (uint32_t position = 0; position < counter->length; position++) {
            mpz_mul_ui(strings->weight, strings->weight,
                       counter->classes.items[class_ids[position]].size);
        }
        if (add_to_region(counter, index, strings->weight) && counter->upper) {
            add_to_automaton(strings, class_ids);
        }
    }
    query_batch_clear(&counter->sentences);
    strings->batch_digits.count = 0;
}

/* After the last string it returns false, with all digits at 0 again. */
static bool increment_digits(string_counter *strings) {
    for (uint32_t position = strings->digits.count; position-- > 0;) {
        if (++strings->digits.items[position] < strings->counter->classes.count) {
            return true;
        }
        strings->digits.items[position] = 0;
    }
    return false;
}

void count_string_regions(string_counter *strings) {
    const region_counter *const counter = strings->counter;
    PUSH(counter->pool, strings->digits, 0);
    PUSH(counter->pool, strings->tables, (id_array){});
    uint64_t string_count = 0;
    for (bool more = counter->classes.count > 0; more; more = increment_digits(strings)) {
        budget_add_ticks(counter->context, (size_t)counter->length * 16);
        enqueue_current_string(strings);
        if (++string_count % BOUNDARY_BATCH_SIZE == 0) {
            report_progress(counter->context, "length %u: %llu classes of strings", counter->length,
                            (unsigned long long)string_count);
        }
        if (counter->sentences.queries.count == BOUNDARY_BATCH_SIZE) {
            classify_batch(strings);
        }
    }
    classify_batch(strings);
}

string_counter *string_counter_new(region_counter *counter) {
    memory_pool *const pool = counter->pool;
    string_counter *const strings = ALLOCATE(pool, string_counter, 1);
    *strings = (string_counter){counter, .concatenations.pool = pool, .suffix_states.pool = pool,
                                .weight = numbers_new(pool, 1)[0]};
    for (uint32_t index = 0; index < counter->classes.count; index++) {
        strings->closed_count += counter->classes.items[index].behavior != OPEN_BEHAVIOR;
    }
    return strings;
}
