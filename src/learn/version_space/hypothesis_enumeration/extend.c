/* Backtracking from the root of the example down. A goal is a run of a bracket's parts with the
 * type that it must have. Its options are the splits and the directions that the example leaves
 * open or, for a word, the entries. The functor goes first, since its type is more constrained. */
#include "learn/version_space/hypothesis_enumeration/extend.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "base/tuning.h"
#include "grammar/unifier.h"
#include "learn/core/class.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"

typedef struct goal {
    uint32_t first; /* the run is parts[first] up to parts[end] */
    uint32_t end;
    rc_symbol index; /* of its root, or RC_PHRASE for either */
    term type;
    uint32_t next; /* the goal to do after it, or RC_NONE */
} goal;

/* A goal, the option to try next, and the state in which to try it. */
typedef struct decision {
    uint32_t goal;
    uint32_t option;
    unifier_mark types;
    uint32_t entry_count;
    uint32_t goal_count;
} decision;

struct extender {
    const uint32_t *type_limits;
    unifier types;
    typed_words entries;
    id_array *word_entries; /* for each symbol: indices into `entries` */
    const rc_node *nodes;
    part_index tree;
    ARRAY(goal) goals;
    ARRAY(decision) decisions;
    int64_t remaining_steps;
};

extender *extender_new(rc_context *context, const uint32_t *type_limits) {
    extender *const search = NEW_OBJECT(context, extender);
    search->type_limits = type_limits;
    search->types = unifier_new(get_pool(search));
    search->word_entries = ALLOCATE(get_pool(search), id_array, rc_count_symbols(context));
    return search;
}

static void add_entry(extender *search, rc_symbol word, term type) {
    PUSH(search->types.pool, search->word_entries[word], search->entries.count);
    PUSH(search->types.pool, search->entries, (typed_word){word, type});
}

static void restore_state(extender *search, const decision *choice) {
    unifier_undo(&search->types, choice->types);
    while (search->entries.count > choice->entry_count) {
        search->word_entries[POP(search->entries).word].count--;
    }
    search->goals.count = choice->goal_count;
}

void extender_load(extender *search, const rc_grammar *grammar) {
    restore_state(search, &(decision){.types.terms = SENTENCE_TERM + 1});
    term *const terms = import_grammar_terms(&search->types, grammar);
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        add_entry(search, grammar->entries[index].word, terms[grammar->entries[index].type]);
    }
    pool_release(search->types.pool, terms);
}

/* A run of one bracket is replaced by its parts, so a goal of one part is a word. */
static uint32_t add_goal(extender *search, uint32_t first, uint32_t end, term type, uint32_t next) {
    goal added = {first, end, RC_PHRASE, type, next};
    const uint32_t node = search->tree.parts.items[first];
    if (end - first == 1 && search->nodes[node].parts) {
        added.first = search->tree.first_part.items[node];
        added.end = added.first + search->nodes[node].parts;
        added.index = search->nodes[node].symbol;
    }
    PUSH(search->types.pool, search->goals, added);
    return search->goals.count - 1;
}

static rc_symbol get_goal_word(const extender *search, goal current) {
    return search->nodes[search->tree.parts.items[current.first]].symbol;
}

static uint32_t count_options(const extender *search, goal current) {
    if (current.end - current.first > 1) {
        return (current.end - current.first - 1) * (current.index == RC_PHRASE ? 2 : 1);
    }
    const rc_symbol word = get_goal_word(search, current);
    const uint32_t entries = search->word_entries[word].count;
    return entries + (entries < search->type_limits[word]);
}

/* Returns the goal to do next. */
static uint32_t split_goal(extender *search, goal current, uint32_t option) {
    const bool any_direction = current.index == RC_PHRASE;
    const bool forward = any_direction ? option % 2 == 0 : current.index == RC_FORWARD;
    const uint32_t middle = current.first + 1 + (any_direction ? option / 2 : option);
    const term argument = term_new_variable(&search->types);
    const term functor = term_new_functor(
        &search->types, forward ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD, current.type, argument);
    if (forward) {
        return add_goal(search, current.first, middle, functor,
                        add_goal(search, middle, current.end, argument, current.next));
    }
    return add_goal(search, middle, current.end, functor,
                    add_goal(search, current.first, middle, argument, current.next));
}

/* An entry that has become equal to an earlier one is skipped, as it gives the same result. */
static bool choose_entry(extender *search, goal current, uint32_t option) {
    const rc_symbol word = get_goal_word(search, current);
    const id_array word_entries = search->word_entries[word];
    if (option == word_entries.count) {
        add_entry(search, word, current.type);
        return true;
    }
    const term type = search->entries.items[word_entries.items[option]].type;
    for (uint32_t earlier = 0; earlier < option; earlier++) {
        if (terms_equal(&search->types, type,
                        search->entries.items[word_entries.items[earlier]].type)) {
            return false;
        }
    }
    return unify(&search->types, type, current.type);
}

static decision create_decision(const extender *search, uint32_t current) {
    return (decision){current, 0, unifier_get_mark(&search->types), search->entries.count,
                      search->goals.count};
}

/* Advances to the next state in which no goal is left. */
static bool find_next_derivation(extender *search) {
    rc_context *const context = pool_get_context(search->types.pool);
    while (search->decisions.count && search->remaining_steps-- > 0) {
        budget_add_ticks(context, 10);
        decision *const choice = &LAST(search->decisions);
        restore_state(search, choice);
        const goal current = search->goals.items[choice->goal];
        const uint32_t option = choice->option++;
        if (option == count_options(search, current)) {
            search->decisions.count--;
            continue;
        }
        const bool is_word = current.end - current.first == 1;
        if (is_word && !choose_entry(search, current, option)) {
            continue;
        }
        const uint32_t next = is_word ? current.next : split_goal(search, current, option);
        if (next == RC_NONE) {
            return true;
        }
        PUSH(search->types.pool, search->decisions, create_decision(search, next));
    }
    return false;
}

static decision start_search(extender *search, const rc_expression *example, int64_t max_steps) {
    search->nodes = example->nodes;
    index_parts(search->types.pool, &search->tree, example);
    search->goals.count = search->decisions.count = 0;
    search->remaining_steps = max_steps;
    const uint32_t end = search->tree.parts.count;
    PUSH(search->types.pool, search->decisions,
         create_decision(search, add_goal(search, end - 1, end, SENTENCE_TERM, RC_NONE)));
    return LAST(search->decisions);
}

bool extend_by_example(extender *search, const rc_expression *example, extension_visitor *visit,
                       void *user) {
    const decision start = start_search(search, example, INT64_MAX);
    bool generated = false;
    while (find_next_derivation(search)) {
        if (search->entries.count == start.entry_count &&
            !unifier_has_specialized(&search->types, start.types)) {
            generated = true;
            continue;
        }
        rc_grammar *const extension =
            unifier_build_grammar(&search->types, search->entries.items, search->entries.count);
        if (extension->entry_count == search->entries.count) {
            visit(user, extension);
        } else {
            rc_free(extension);
        }
    }
    return generated;
}

static const rc_class *get_class(const rc_space *space) {
    return &((const categorial_space *)space)->grammars;
}

bool is_admissible(const rc_space *space, hypothesis_tester *grammar, example_list negatives) {
    bool admissible = class_allows_order(get_context(grammar->language), get_class(space),
                                         rc_language_get_grammar(grammar->language));
    for (uint32_t index = 0; admissible && index < negatives.count; index++) {
        admissible = !hypothesis_generates(space, grammar, negatives.items[index]);
    }
    return admissible;
}

bool has_admissible_extension(extender *search, const rc_expression *example, const rc_space *space,
                              example_list negatives) {
    const decision start = start_search(search, example, EXTENSION_MAX_STEPS);
    bool admissible = false;
    while (!admissible && find_next_derivation(search)) {
        admissible = !negatives.count && !get_class(space)->limits_order;
        if (!admissible) {
            const rc_grammar *const grammar =
                unifier_build_grammar(&search->types, search->entries.items, search->entries.count);
            hypothesis_tester tester = {
                .language = wrap_grammar_as_hypothesis(get_context(search), grammar)};
            admissible = is_admissible(space, &tester, negatives);
            rc_free(tester.language);
            search->remaining_steps -= search->entries.count + negatives.count;
        }
    }
    restore_state(search, &start);
    return admissible;
}

bool has_variables(const rc_grammar *grammar) {
    bool has_variable = false;
    for (rc_type type = 0; grammar && type < grammar->type_count; type++) {
        has_variable |= grammar->types[type].kind == RC_TYPE_VARIABLE;
    }
    return has_variable;
}
