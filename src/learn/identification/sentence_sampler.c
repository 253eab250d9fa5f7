/* The cover joins a smallest context of each type to the words that have the type. Contexts and
 * phrases are found by relaxation over the grammar's functor types, which are few. */
#include "learn/identification/sentence_sampler.h"

#include "automata/enumeration/enumeration.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "grammar/grammar.h"

/* The shortest phrase and context of one state. Lengths are in nodes, and saturate. */
typedef struct shortest_tree {
    uint64_t phrase_length;  /* of a phrase that has this state; 0 until there is one */
    uint64_t context_length; /* of a sentence in which one node replaces such a phrase; likewise */
    const rc_rule *phrase_rule;
    const rc_rule *parent_rule; /* NULL for a whole sentence */
    uint32_t child_index;       /* among that rule's children */
} shortest_tree;

static bool relax_rule(shortest_tree *states, const rc_rule *rule, const rc_state *parts) {
    shortest_tree *const whole = &states[rule->target];
    if (!states[parts[0]].phrase_length || !states[parts[1]].phrase_length) {
        return false;
    }
    const uint64_t phrase_length = saturating_add(
        saturating_add(states[parts[0]].phrase_length, states[parts[1]].phrase_length), 1);
    bool shortened = !whole->phrase_length || phrase_length < whole->phrase_length;
    if (shortened) {
        whole->phrase_length = phrase_length;
        whole->phrase_rule = rule;
    }
    for (uint32_t child_index = 0; whole->context_length && child_index < 2; child_index++) {
        shortest_tree *const part = &states[parts[child_index]];
        const uint64_t context_length = saturating_add(
            saturating_add(whole->context_length, states[parts[!child_index]].phrase_length), 1);
        if (!part->context_length || context_length < part->context_length) {
            part->context_length = context_length;
            part->parent_rule = rule;
            part->child_index = child_index;
            shortened = true;
        }
    }
    return shortened;
}

/* The automaton is the grammar's, so its rules start with the entries. */
static shortest_tree *compute_shortest_trees(memory_pool *pool, const rc_grammar *grammar,
                                             const rc_automaton *automaton) {
    shortest_tree *const states = ALLOCATE(pool, shortest_tree, automaton->state_count);
    states[RC_PRINCIPAL_TYPE].context_length = 1;
    for (uint32_t index = grammar->entry_count; index-- > 0;) {
        states[grammar->entries[index].type].phrase_length = 1;
        states[grammar->entries[index].type].phrase_rule = &automaton->rules[index];
    }
    for (bool shortened = true; shortened;) {
        shortened = false;
        budget_add_ticks(pool_get_context(pool), automaton->rule_count);
        for (uint32_t index = grammar->entry_count; index < automaton->rule_count; index++) {
            const rc_rule *const rule = &automaton->rules[index];
            shortened |= relax_rule(states, rule, rc_rule_get_children(automaton, rule));
        }
    }
    return states;
}

/* A sentence is written from its word outwards, into the free nodes on either side. */
typedef struct sentence_writer {
    memory_pool *pool;
    const rc_automaton *automaton;
    const shortest_tree *states;
    id_array stack;
} sentence_writer;

/* Writes the state's phrase so that it ends before `end`. */
static void write_phrase(sentence_writer *writer, rc_state state, rc_node *end) {
    PUSH(writer->pool, writer->stack, state);
    while (writer->stack.count) {
        const rc_rule *const rule = writer->states[POP(writer->stack)].phrase_rule;
        *--end = (rc_node){rule->symbol, rule->arity};
        for (uint32_t child_index = 0; child_index < rule->arity; child_index++) {
            PUSH(writer->pool, writer->stack,
                 rc_rule_get_children(writer->automaton, rule)[child_index]);
        }
    }
}

static rc_state get_sibling(const sentence_writer *writer, const shortest_tree *part) {
    return rc_rule_get_children(writer->automaton, part->parent_rule)[!part->child_index];
}

/* Fills all the nodes of the entry's shortest sentence. */
static void write_sentence(sentence_writer *writer, rc_entry entry, rc_node *nodes) {
    const shortest_tree *const states = writer->states;
    rc_node *first = nodes;
    for (const shortest_tree *part = &states[entry.type]; part->parent_rule;
         part = &states[part->parent_rule->target]) {
        first += part->child_index ? states[get_sibling(writer, part)].phrase_length : 0;
    }
    rc_node *end = first;
    *end++ = (rc_node){entry.word, 0};
    for (const shortest_tree *part = &states[entry.type]; part->parent_rule;
         part = &states[part->parent_rule->target]) {
        const rc_state sibling = get_sibling(writer, part);
        if (part->child_index) {
            write_phrase(writer, sibling, first);
            first -= states[sibling].phrase_length;
        } else {
            end += states[sibling].phrase_length;
            write_phrase(writer, sibling, end);
        }
        *end++ = (rc_node){part->parent_rule->symbol, 2};
    }
}

sentence_sampler *sentence_sampler_new(memory_pool *pool, const rc_grammar *grammar,
                                       uint32_t max_words) {
    rc_context *const context = pool_get_context(pool);
    sentence_sampler *const sampler = ALLOCATE(pool, sentence_sampler, 1);
    example_set *const cover = example_set_new(pool);
    *sampler = (sentence_sampler){pool, .level = RC_LEVEL_F, .cover = &cover->sample,
                                  .min_words = RC_NONE};
    sampler->automaton = grammar_to_automaton(context, grammar);
    pool_adopt(pool, sampler->automaton);
    memory_pool *const temporary = pool_new(context);
    const shortest_tree *const states =
        compute_shortest_trees(temporary, grammar, sampler->automaton);
    sentence_writer writer = {temporary, sampler->automaton, states, {}};
    ARRAY(rc_node) nodes = {};
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const uint64_t length = states[grammar->entries[index].type].context_length;
        if (length > RC_WITNESS_LIMIT) {
            raise_error(context, RC_TOO_LARGE,
                        "the shortest sentence that uses a type of `%s` has over %d nodes",
                        rc_symbol_get_name(context, grammar->entries[index].word),
                        RC_WITNESS_LIMIT);
        }
        if (length) {
            const uint32_t words = (uint32_t)length / 2 + 1;
            RESERVE(temporary, nodes, length);
            write_sentence(&writer, grammar->entries[index], nodes.items);
            add_example(cover, &(rc_expression){.nodes = nodes.items, .length = (uint32_t)length});
            sampler->min_words = words < sampler->min_words ? words : sampler->min_words;
            sampler->max_words = words > sampler->max_words ? words : sampler->max_words;
        }
    }
    pool_free(temporary);
    sampler->max_words = max_words ? max_words : sampler->max_words + SAMPLER_EXTRA_WORDS;
    return sampler;
}

const rc_expression *sample_sentence(sentence_sampler *sampler, uint64_t *seed) {
    rc_context *const context = pool_get_context(sampler->pool);
    const uint32_t words =
        sampler->min_words + random_below(seed, sampler->max_words - sampler->min_words + 1);
    EXTEND_TO(sampler->pool, sampler->enumerations, words, nullptr);
    rc_enumeration **const enumeration = &sampler->enumerations.items[words];
    if (!*enumeration) {
        *enumeration = enumeration_new(context, sampler->automaton, sampler->level, words);
        pool_adopt(sampler->pool, *enumeration);
    }
    return enumeration_sample(*enumeration, seed);
}
