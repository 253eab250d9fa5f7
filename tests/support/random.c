/* Generates random automata and categorial grammars from a seed. */
#include "support/random.h"

#include "automata/builder.h"

constexpr int MAX_ARITY = 16;
constexpr int MAX_ENTRIES = 26 * 8;
constexpr int ATOM_COUNT = 3;
constexpr int FUNCTOR_COUNT = 6;

static rc_symbol random_symbol(uint64_t *seed, uint32_t arity) {
    static const char *const NAMES[][2] = {{"a", "b"}, {"f", "g"}, {"fa", "ba"}};
    return intern_symbol(NAMES[arity <= 2 ? arity : 1][random_below(seed, 2)], arity);
}

rc_automaton *random_automaton(uint64_t *seed, uint32_t states, uint32_t rules, uint32_t arity) {
    assert_true(arity <= MAX_ARITY);
    states = 1 + random_below(seed, states);
    rules = 1 + random_below(seed, rules);
    automaton_builder *const builder = builder_new(context);
    for (rc_state state = 0; state < states; state++) {
        builder_add_state(builder, state, state == 0 || random_below(seed, 4) == 0);
    }
    for (uint32_t rule = 0; rule < rules; rule++) {
        const uint32_t rank = rule < 2 ? 0 : random_below(seed, arity + 1);
        rc_state children[MAX_ARITY];
        for (uint32_t child = 0; child < rank; child++) {
            children[child] = random_below(seed, states);
        }
        const rc_symbol symbol = random_symbol(seed, rank);
        builder_add_rule(builder, symbol, children, random_below(seed, states));
    }
    return builder_finish(builder);
}

rc_grammar *random_grammar(uint64_t *seed, uint32_t words, uint32_t k) {
    assert_true(words <= 26 && words * k <= MAX_ENTRIES);
    rc_type_node types[ATOM_COUNT + FUNCTOR_COUNT] = {{.kind = RC_TYPE_ATOM, .name = RC_SENTENCE}};
    for (rc_type type = 1; type < ATOM_COUNT; type++) {
        types[type] = (rc_type_node){.kind = RC_TYPE_VARIABLE, .number = type};
    }
    for (rc_type type = ATOM_COUNT; type < ATOM_COUNT + FUNCTOR_COUNT; type++) {
        types[type].kind = random_below(seed, 2) ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
        types[type].result = random_below(seed, 2) ? RC_PRINCIPAL_TYPE : random_below(seed, type);
        types[type].argument = random_below(seed, random_below(seed, 3) ? ATOM_COUNT : type);
    }
    rc_entry entries[MAX_ENTRIES];
    rc_grammar parts = {ATOM_COUNT + FUNCTOR_COUNT, 0, types, entries};
    for (uint32_t word = 0; word < words; word++) {
        const rc_symbol symbol = intern_symbol((const char[]){(char)('a' + word), '\0'}, 0);
        for (uint32_t remaining = k; remaining > 0; remaining--) {
            const uint32_t choices =
                random_below(seed, 3) ? ATOM_COUNT + FUNCTOR_COUNT : ATOM_COUNT;
            entries[parts.entry_count++] = (rc_entry){symbol, random_below(seed, choices)};
        }
    }
    rc_grammar *grammar = nullptr;
    assert_ok(rc_grammar_new(context, &parts, &grammar));
    return grammar;
}
