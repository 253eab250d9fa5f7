/* A Viterbi parse that gives the solver its phases. A new word most likely has a category that
 * other words of its semantic type have. So each token may have a category of its item or, at a
 * cost, one that is frequent for its type, and the solver tries the cheapest derivation first. That
 * avoids most conflicts, and keeps the lexicon uniform. */
#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"
#include "base/tuning.h"
#include "learn/typed/model.h"

#include <stdlib.h>

/* For a word of unknown type: it matches every category. */
constexpr uint32_t ANY_CATEGORY = RC_NONE - 1;

/* The cheapest way for a constituent to have one category. */
typedef struct chart_entry {
    uint32_t constituent;
    rc_type category;
    uint64_t cost;
    uint32_t option;
    uint32_t functor; /* for a phrase, these two are indices into `chart` */
    uint32_t argument;
} chart_entry;

struct typed_phases {
    typed_encoder *encoder;
    const typed_grammar *model;
    uint32_t *category_sizes;     /* for each category: its number of lexical entries */
    pair_map slot_categories;     /* from an item and a slot; decoded or suggested */
    pair_map frequent_categories; /* from a rank and a semantic type; RC_NONE is any type */

    /* For one sentence. */
    ARRAY(chart_entry) chart;
    pair_map chart_ids;  /* from a constituent and a category */
    id_array chart_ends; /* in `chart`, of each constituent, starting from the last one */
};

typedef struct category_count {
    rc_symbol type;
    rc_type category;
    uint32_t count;
    uint32_t first_entry;
} category_count;

typedef ARRAY(category_count) category_counts;

static void count_category(pair_map *ids, category_counts *counts, category_count key) {
    uint32_t *const id = map_get_or_insert(ids, key.category, key.type);
    if (*id == RC_NONE) {
        *id = counts->count;
        PUSH(ids->pool, *counts, key);
    }
    counts->items[*id].count++;
}

static int compare_by_type_and_count(const void *first, const void *second) {
    const category_count *const left = first;
    const category_count *const right = second;
    return left->type != right->type     ? compare_ids(left->type, right->type)
           : left->count != right->count ? compare_ids(right->count, left->count)
                                         : compare_ids(left->first_entry, right->first_entry);
}

typed_phases *typed_phases_new(typed_encoder *encoder, const typed_grammar *model) {
    typed_phases *const phases = NEW_OBJECT(get_context(encoder), typed_phases);
    memory_pool *const pool = get_pool(phases);
    *phases = (typed_phases){encoder, model, .slot_categories.pool = pool,
                             .frequent_categories.pool = pool, .chart_ids.pool = pool};
    phases->category_sizes = ALLOCATE(pool, uint32_t, model->categories.types.count);
    RESERVE(pool, phases->chart, 1);
    pair_map ids = {.pool = pool};
    category_counts counts = {};
    RESERVE(pool, counts, 1);
    for (uint32_t index = 0; index < model->entries.count; index++) {
        const typed_entry *const entry = &model->entries.items[index];
        *map_get_or_insert(&phases->slot_categories, entry->item, entry->position) =
            entry->category;
        phases->category_sizes[entry->category]++;
        count_category(
            &ids, &counts,
            (category_count){encoder->items.items[entry->item].type, entry->category, 0, index});
        count_category(&ids, &counts, (category_count){RC_NONE, entry->category, 0, index});
    }
    qsort(counts.items, counts.count, sizeof *counts.items, compare_by_type_and_count);
    for (uint32_t index = 0, rank = 0; index < counts.count; index++) {
        rank = index && counts.items[index].type == counts.items[index - 1].type ? rank + 1 : 0;
        if (rank < (counts.items[index].type == RC_NONE ? PHASE_UNTYPED_CATEGORIES
                                                        : PHASE_CATEGORIES_PER_TYPE)) {
            *map_get_or_insert(&phases->frequent_categories, rank, counts.items[index].type) =
                counts.items[index].category;
        }
    }
    return phases;
}

static void add_if_cheaper(typed_phases *phases, chart_entry entry) {
    uint32_t *const id = map_get_or_insert(&phases->chart_ids, entry.constituent, entry.category);
    if (*id == RC_NONE) {
        *id = phases->chart.count;
        PUSH(get_pool(phases), phases->chart, entry);
    } else if (entry.cost < phases->chart.items[*id].cost) {
        phases->chart.items[*id] = entry;
    }
}

static void fill_token(typed_phases *phases, uint32_t id, const constituent *token) {
    uint32_t slot = 0;
    for (; slot < token->option_count; slot++) {
        const rc_type category = map_get(&phases->slot_categories, token->item, slot);
        if (category == RC_NONE) {
            break;
        }
        add_if_cheaper(phases, (chart_entry){id, category, .option = slot});
    }
    const rc_symbol type = phases->encoder->items.items[token->item].type;
    if (type == RC_NONE && slot < token->option_count) {
        add_if_cheaper(phases, (chart_entry){id, ANY_CATEGORY, PHASE_ENTRY_COST + PHASE_RARE_COST,
                                             .option = slot});
    }
    for (uint32_t rank = 0; slot < token->option_count; rank++) {
        const rc_type category = map_get(&phases->frequent_categories, rank, type);
        if (category == RC_NONE) {
            break;
        }
        add_if_cheaper(phases,
                       (chart_entry){id, category, PHASE_ENTRY_COST + rank, .option = slot});
    }
}

/* RC_NONE if the categories cannot be equated. Giving a slash to a basic category is cheap if few
 * entries have that category. */
static uint32_t get_equation_cost(const typed_phases *phases, rc_type left, rc_type right) {
    const rc_type_node *const types = phases->model->categories.types.items;
    if (left == ANY_CATEGORY || right == ANY_CATEGORY) {
        return left == ANY_CATEGORY ? PHASE_RARE_COST : 0;
    }
    const uint32_t *const sorts = phases->model->sorts.items;
    if (sorts[left] != sorts[right]) {
        return RC_NONE;
    }
    const bool is_left_basic = types[left].kind == RC_TYPE_VARIABLE;
    if (is_left_basic == (types[right].kind == RC_TYPE_VARIABLE)) {
        return left == right ? 0 : is_left_basic ? PHASE_MERGE_COST : PHASE_CLASH_COST;
    }
    const uint32_t entry_count = phases->category_sizes[is_left_basic ? left : right];
    return entry_count < PHASE_BASIC_ENTRIES ? 2 * PHASE_MERGE_COST : PHASE_SLASH_COST;
}

static void fill_reduction(typed_phases *phases, uint32_t id, uint32_t option, reduction step) {
    const rc_type_node *const types = phases->model->categories.types.items;
    const uint32_t last = phases->encoder->constituents.count - 1;
    const uint32_t *const functors = &phases->chart_ends.items[last - step.functor];
    const uint32_t *const arguments = &phases->chart_ends.items[last - step.argument];
    for (uint32_t functor = functors[0]; functor < functors[1]; functor++) {
        const rc_type category = phases->chart.items[functor].category;
        const rc_type_node type =
            category == ANY_CATEGORY
                ? (rc_type_node){get_slash_kind(step.slash), {ANY_CATEGORY}, ANY_CATEGORY}
                : types[category];
        budget_add_ticks(get_context(phases), 8 + 8 * (size_t)(arguments[1] - arguments[0]));
        for (uint32_t argument = arguments[0];
             type.kind == get_slash_kind(step.slash) && argument < arguments[1]; argument++) {
            const chart_entry *const entries = phases->chart.items;
            const uint32_t cost =
                get_equation_cost(phases, type.argument, entries[argument].category);
            if (cost != RC_NONE) {
                const uint64_t total = entries[functor].cost + entries[argument].cost + cost;
                add_if_cheaper(phases,
                               (chart_entry){id, type.result, total, option, functor, argument});
            }
        }
    }
}

static void set_derivation_phases(typed_phases *phases, uint32_t root) {
    id_array *const stack = &phases->chart_ends;
    stack->count = 0;
    PUSH(get_pool(phases), *stack, root);
    while (stack->count) {
        const chart_entry next = phases->chart.items[POP(*stack)];
        const constituent *const part = &phases->encoder->constituents.items[next.constituent];
        if (part->option_count > 1) {
            solver_set_phase(phases->encoder->driver.solver,
                             get_option_literal(part->first_option, next.option));
        }
        if (part->item == RC_NONE) {
            PUSH(get_pool(phases), *stack, next.functor);
            PUSH(get_pool(phases), *stack, next.argument);
        } else if (next.category != ANY_CATEGORY) {
            *map_get_or_insert(&phases->slot_categories, part->item, next.option) = next.category;
        }
    }
}

void suggest_parse(typed_phases *phases, sentence_roots roots) {
    const typed_encoder *const encoder = phases->encoder;
    phases->chart.count = phases->chart_ends.count = 0;
    map_clear(&phases->chart_ids);
    PUSH(get_pool(phases), phases->chart_ends, 0);
    for (uint32_t id = encoder->constituents.count; id-- > roots.first;) {
        const constituent *const parent = &encoder->constituents.items[id];
        if (parent->item != RC_NONE) {
            fill_token(phases, id, parent);
        }
        for (uint32_t index = 0; parent->item == RC_NONE && index < parent->option_count; index++) {
            fill_reduction(phases, id, index,
                           encoder->reductions.items[parent->first_reduction + index]);
        }
        PUSH(get_pool(phases), phases->chart_ends, phases->chart.count);
    }
    const chart_entry *const entries = phases->chart.items;
    uint32_t best = RC_NONE;
    for (uint32_t index = 0; index < phases->chart.count; index++) {
        const chart_entry entry = entries[index];
        if (entry.constituent < roots.first + roots.count &&
            (entry.category == RC_PRINCIPAL_TYPE || entry.category == ANY_CATEGORY) &&
            (best == RC_NONE || entry.cost < entries[best].cost)) {
            best = index;
        }
    }
    if (best != RC_NONE) {
        if (roots.count > 1) {
            solver_set_phase(encoder->driver.solver,
                             encoder->constituents.items[entries[best].constituent].present);
        }
        set_derivation_phases(phases, best);
    }
}

/* One wrong attachment can give a slash to the category of all nouns. Equating its comma with a
 * constant forbids only that, and the driver drops the constraint if the examples need the slash.
 * With k > 1 the solver would add a category instead, so the category must be more frequent. */
void protect_basic_category(typed_phases *phases) {
    learning_driver *const driver = &phases->encoder->driver;
    const typed_grammar *const model = phases->model;
    uint32_t min_count = phases->encoder->space->grammars.k == 1 ? 1 : PHASE_BASIC_ENTRIES;
    term most_frequent = RC_NONE;
    for (uint32_t index = 0; index < model->entries.count; index++) {
        const typed_entry entry = model->entries.items[index];
        if (!entry.is_inferred && phases->category_sizes[entry.category] >= min_count &&
            model->categories.types.items[entry.category].kind == RC_TYPE_VARIABLE) {
            most_frequent = entry.source.type;
            min_count = phases->category_sizes[entry.category] + 1;
        }
    }
    if (most_frequent == RC_NONE) {
        driver_drop_soft_constraint(driver);
        return;
    }
    const term basic = add_named_category(driver->solver, RC_NONE - 1);
    solver_equate(driver->solver, driver_add_soft_constraint(driver), most_frequent, basic);
}
