/* Detects a lexicon written in CCG's convention, where X\Y takes a Y. Read the papers' way it would
 * silently generate the wrong language.
 *
 * In a small lexicon no entry with a backslash then fits into a sentence. In a large one most fit
 * somewhere by accident, but the verbs show the convention: they take an S on their left, and none
 * yields one. */
#include "automata/automata.h"
#include "base/call.h"
#include "formats/cg.h"
#include "grammar/grammar.h"

/* Marks the types that change when every backslash is reversed. */
static bool mark_directed(const rc_grammar *grammar, bool *is_directed) {
    bool has_directed_type = false;
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        is_directed[type] = rc_type_is_functor(node) &&
                            (is_directed[node.result] || is_directed[node.argument] ||
                             (node.kind == RC_TYPE_BACKWARD && node.result != node.argument));
        has_directed_type |= is_directed[type];
    }
    return has_directed_type;
}

static bool *mark_useful_types(memory_pool *pool, const rc_grammar *grammar) {
    rc_context *const context = pool_get_context(pool);
    bool *const is_useful = ALLOCATE(pool, bool, grammar->type_count);
    automaton_mark_useful_states(context, grammar_to_automaton(context, grammar), is_useful);
    return is_useful;
}

/* The word of an entry that takes an S on its left, if such entries outnumber by far those that
 * take something else there and give an S. */
static rc_symbol find_sentence_taking_word(memory_pool *pool, const rc_grammar *grammar) {
    constexpr int MAJORITY_FACTOR = 4;
    /* For each type, the functor that yields its final result. Subtypes have lower ids. */
    rc_type *const innermost_functors = ALLOCATE(pool, rc_type, grammar->type_count);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        const bool has_functor_result =
            rc_type_is_functor(node) && rc_type_is_functor(grammar->types[node.result]);
        innermost_functors[type] = has_functor_result ? innermost_functors[node.result] : type;
    }
    rc_symbol word = RC_NONE;
    int64_t balance = 0;
    for (uint32_t index = grammar->entry_count; index-- > 0;) {
        const rc_type_node functor =
            grammar->types[innermost_functors[grammar->entries[index].type]];
        if (functor.kind == RC_TYPE_BACKWARD && functor.argument != functor.result) {
            const bool takes_sentence = functor.argument == RC_PRINCIPAL_TYPE;
            word = takes_sentence ? grammar->entries[index].word : word;
            balance += takes_sentence - MAJORITY_FACTOR * (functor.result == RC_PRINCIPAL_TYPE);
        }
    }
    return balance > 0 ? word : RC_NONE;
}

/* The same types with one entry for each, which is all that usefulness depends on. */
static rc_grammar keep_one_entry_per_type(memory_pool *pool, const rc_grammar *grammar) {
    bool *const is_seen = ALLOCATE(pool, bool, grammar->type_count);
    rc_entry *const entries = ALLOCATE(pool, rc_entry, grammar->type_count);
    rc_grammar reduced = {grammar->type_count, 0, grammar->types, entries};
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        if (!is_seen[grammar->entries[index].type]) {
            is_seen[grammar->entries[index].type] = true;
            entries[reduced.entry_count++] = grammar->entries[index];
        }
    }
    return reduced;
}

static const rc_type_node *reverse_backslashes(memory_pool *pool, const rc_grammar *grammar) {
    rc_type_node *const types = pool_copy(pool, grammar->types, grammar->type_count, sizeof *types);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        if (types[type].kind == RC_TYPE_BACKWARD) {
            types[type].result = grammar->types[type].argument;
            types[type].argument = grammar->types[type].result;
        }
    }
    return types;
}

slash_verdict check_slash_convention(rc_context *context, const rc_grammar *grammar,
                                     rc_symbol *word) {
    SCOPE(context);
    memory_pool *const pool = get_scratch(context);
    bool *const is_directed = ALLOCATE(pool, bool, grammar->type_count);
    if (!mark_directed(grammar, is_directed)) {
        return SLASHES_CONSISTENT;
    }
    rc_grammar reduced = keep_one_entry_per_type(pool, grammar);
    const bool *const is_useful_as_written = mark_useful_types(pool, &reduced);
    reduced.types = reverse_backslashes(pool, grammar);
    const bool *const is_useful_reversed = mark_useful_types(pool, &reduced);
    rc_symbol reversed_word = RC_NONE;
    bool fits_as_written = false;
    bool fits_only_as_written = false;
    for (uint32_t index = reduced.entry_count; index-- > 0;) {
        const rc_entry entry = reduced.entries[index];
        if (is_directed[entry.type]) {
            fits_as_written |= is_useful_as_written[entry.type];
            fits_only_as_written |=
                is_useful_as_written[entry.type] && !is_useful_reversed[entry.type];
            reversed_word = is_useful_reversed[entry.type] && !is_useful_as_written[entry.type]
                                ? entry.word
                                : reversed_word;
        }
    }
    const rc_symbol sentence_taking_word = find_sentence_taking_word(pool, grammar);
    if (reversed_word != RC_NONE && !fits_only_as_written &&
        (!fits_as_written || sentence_taking_word != RC_NONE)) {
        *word = reversed_word;
        return SLASHES_REVERSED;
    }
    *word = sentence_taking_word;
    return sentence_taking_word != RC_NONE && !fits_only_as_written ? SLASHES_AMBIGUOUS
                                                                    : SLASHES_CONSISTENT;
}
