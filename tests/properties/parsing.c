/* The chart parser against naive counting. The verified derivations of a string give the expected
 * count for each bracketing of it and each tree over it. */
#include "base/array.h"
#include "reference/naive_automata.h"
#include "reference/naive_parsing.h"
#include "roughcat/parse.h"
#include "support/random.h"

#include <stdlib.h>

constexpr int MAX_LISTED = 30;
constexpr int MAX_NODES = 2000;

typedef struct parser_fixture {
    const rc_cfg *grammar; /* or NULL */
    const rc_automaton *automaton;
    rc_parser *strings;
    rc_parser *structures;
} parser_fixture;

static parser_fixture create_fixture(const rc_cfg *grammar, const rc_automaton *automaton) {
    parser_fixture result = {grammar};
    rc_language *language = nullptr;
    assert_ok(grammar ? rc_language_of_cfg(context, grammar, &language)
                      : rc_language_of_automaton(context, automaton, &language));
    assert_ok(
        rc_language_get_automaton(language, rc_language_get_level(language), &result.automaton));
    assert_ok(rc_parser_new(context, language, RC_LEVEL_STRING, &result.strings));
    assert_ok(rc_parser_new(context, language, RC_LEVEL_F, &result.structures));
    return result;
}

static uint64_t count_derivations(rc_parser *parser, const rc_expression *expression) {
    rc_forest *forest = nullptr;
    rc_text *count = nullptr;
    bool accepted = false;
    assert_ok(rc_parse(parser, expression, &forest));
    assert_ok(rc_forest_count(forest, &count));
    assert_ok(rc_parser_accepts(parser, expression, &accepted));
    const uint64_t number = count ? strtoull(count->bytes, nullptr, 10) : NAIVE_INFINITE;
    assert_int_equal(accepted, number > 0);
    rc_free(forest);
    return number;
}

static bool have_same_nodes(const rc_expression *first, const rc_expression *second) {
    return first->length == second->length &&
           (!first->length ||
            memcmp(first->nodes, second->nodes, first->length * sizeof(rc_node)) == 0);
}

static bool are_same_derivation(const rc_derivation *first, const rc_derivation *second) {
    bool same = have_same_nodes(&first->tree, &second->tree);
    for (uint32_t index = 0; same && index < first->tree.length; index++) {
        same = strcmp(first->labels[index], second->labels[index]) == 0;
    }
    return same;
}

static const rc_expression *project_nodes(const rc_node *nodes, uint32_t length, rc_level level) {
    rc_expression *copy = nullptr;
    assert_ok(rc_expression_project(context, &(rc_expression){nodes, length}, level, &copy));
    return copy;
}

/* A context-free derivation without the nodes that have fewer than two parts with words. */
static const rc_expression *extract_structure(const parser_fixture *fixture,
                                              const rc_expression *tree) {
    if (!fixture->grammar) {
        return tree;
    }
    rc_node nodes[2 * NAIVE_WORDS];
    bool has_words[MAX_NODES] = {};
    uint32_t length = 0;
    uint32_t depth = 0;
    assert_true(tree->length < MAX_NODES);
    for (const rc_node *node = tree->nodes; node < tree->nodes + tree->length; node++) {
        uint32_t parts = 0;
        for (uint32_t part = 0; part < node->parts; part++) {
            parts += has_words[--depth];
        }
        if (parts > 1 || !rc_node_is_bracket(*node)) {
            nodes[length++] = (rc_node){parts ? intern_symbol("pa", parts) : node->symbol, parts};
        }
        has_words[depth++] = parts || !rc_node_is_bracket(*node);
    }
    return project_nodes(nodes, length, RC_LEVEL_F);
}

/* For each span of words, the symbol of the node that branches there, plus 1. */
typedef struct branchings {
    uint32_t symbols[NAIVE_WORDS][NAIVE_WORDS + 1];
} branchings;

static branchings find_branchings(const rc_expression *tree) {
    branchings result = {};
    uint32_t starts[NAIVE_WORDS] = {};
    uint32_t depth = 0;
    uint32_t words = 0;
    for (const rc_node *node = tree->nodes; node < tree->nodes + tree->length; node++) {
        if (node->parts == 0) {
            starts[depth++] = words++;
        } else if (node->parts > 1) {
            depth -= node->parts - 1;
            result.symbols[starts[depth - 1]][words] = node->symbol + 1;
        }
    }
    return result;
}

static bool completes_bracketing(const rc_expression *tree, const rc_expression *bracketing) {
    const branchings actual = find_branchings(tree);
    const branchings expected = find_branchings(bracketing);
    bool fits =
        rc_expression_get_level(bracketing) == RC_LEVEL_STRING || !rc_expression_is_term(tree);
    for (uint32_t start = 0; start < NAIVE_WORDS; start++) {
        for (uint32_t end = start; end <= NAIVE_WORDS; end++) {
            const uint32_t symbol = expected.symbols[start][end];
            fits &= !symbol || symbol == actual.symbols[start][end] ||
                    (symbol == RC_PHRASE + 1 && actual.symbols[start][end]);
        }
    }
    return fits;
}

static const rc_expression *random_bracketing(uint64_t *seed, const rc_expression *string,
                                              bool indices) {
    const uint32_t words = rc_expression_count_words(string);
    rc_node nodes[2 * NAIVE_WORDS];
    uint32_t length = 0;
    uint32_t depth = 0;
    for (uint32_t word = 0; word < words; word++) {
        nodes[length++] = string->nodes[word];
        for (depth++; depth > 1 && (word + 1 == words || random_below(seed, 2));) {
            const uint32_t parts = 2 + random_below(seed, depth - 1);
            nodes[length++] = (rc_node){
                indices && random_below(seed, 2) ? random_below(seed, 2) : RC_PHRASE, parts};
            depth -= parts - 1;
        }
    }
    return project_nodes(nodes, length, RC_LEVEL_F);
}

/* Lists up to MAX_LISTED structures, one for each derivation, and returns how many. */
static uint32_t list_structures(const parser_fixture *fixture, const rc_expression *string,
                                const rc_expression **trees) {
    rc_derivation *listed[MAX_LISTED];
    rc_forest *forest = nullptr;
    assert_ok(rc_parse(fixture->strings, string, &forest));
    uint32_t count = 0;
    for (; count < MAX_LISTED; count++) {
        assert_ok(rc_forest_next(forest, &listed[count]));
        if (!listed[count]) {
            break;
        }
        for (uint32_t earlier = 0; earlier < count; earlier++) {
            assert_false(are_same_derivation(listed[earlier], listed[count]));
        }
        trees[count] = extract_structure(fixture, &listed[count]->tree);
        assert_true(have_same_nodes(
            project_nodes(trees[count]->nodes, trees[count]->length, RC_LEVEL_STRING), string));
        assert_true(!string->length || naive_accepts(fixture->automaton, trees[count]));
    }
    rc_free(forest);
    return count;
}

/* Returns whether the string has several derivations, which were all tried. */
static bool check_string(uint64_t *seed, const parser_fixture *fixture,
                         const rc_expression *string) {
    const uint64_t expected = fixture->grammar ? naive_cfg_count(fixture->grammar, string)
                                               : naive_run_count(fixture->automaton, string);
    assert_int_equal(count_derivations(fixture->strings, string), expected);
    const rc_expression *trees[MAX_LISTED];
    const uint32_t count = list_structures(fixture, string, trees);
    assert_int_equal(count, expected < MAX_LISTED ? expected : MAX_LISTED);
    if (count == MAX_LISTED || count == 0 || string->length == 0) {
        return false;
    }
    for (int attempt = 0; attempt < 4; attempt++) {
        const rc_expression *const bracketing = random_bracketing(seed, string, !fixture->grammar);
        const rc_expression *const chosen = trees[random_below(seed, count)];
        uint64_t completion_count = 0;
        uint64_t equal_count = 0;
        for (uint32_t index = 0; index < count; index++) {
            completion_count += completes_bracketing(trees[index], bracketing);
            equal_count += have_same_nodes(trees[index], chosen);
        }
        assert_int_equal(count_derivations(fixture->structures, bracketing), completion_count);
        assert_int_equal(count_derivations(fixture->structures, chosen), equal_count);
    }
    return count > 1;
}

static uint32_t check_strings(uint64_t *seed, parser_fixture fixture) {
    uint32_t ambiguous = 0;
    for (uint32_t number = 1; number < NAIVE_STRINGS;
         number += 1 + random_below(seed, 1 + number / 4)) {
        ambiguous += check_string(seed, &fixture, decode_string(number));
    }
    return ambiguous;
}

TEST(context_free_derivations_are_counted_and_listed_exactly) {
    uint64_t seed = 1;
    uint32_t ambiguous = 0;
    for (uint32_t round = 0; round < get_round_count(400); round++) {
        ambiguous += check_strings(&seed, create_fixture(random_cfg(&seed, round % 4), nullptr));
    }
    assert_true(ambiguous > 100);
}

TEST(runs_of_any_arity_are_counted_and_listed_exactly) {
    uint64_t seed = 2;
    uint32_t ambiguous = 0;
    for (uint32_t round = 0; round < get_round_count(400); round++) {
        ambiguous += check_strings(
            &seed, create_fixture(nullptr, random_automaton(&seed, 5, 14, 2 + round % 2)));
    }
    assert_true(ambiguous > 50);
}

TEST(rows_of_several_machine_words_count_the_catalan_numbers) {
    rc_language *const language = parse_language("S -> S S | 'a'");
    rc_node nodes[71];
    for (size_t index = 0; index < LENGTH(nodes); index++) {
        nodes[index] = (rc_node){intern_symbol("a", 0), 0};
    }
    nodes[70] = (rc_node){RC_PHRASE, 70};
    rc_forest *forest = nullptr;
    rc_text *count = nullptr;
    assert_ok(rc_parse(create_fixture(rc_language_get_cfg(language), nullptr).strings,
                       &(rc_expression){nodes, LENGTH(nodes)}, &forest));
    assert_ok(rc_forest_count(forest, &count));
    assert_string_equal(count->bytes, "337485502510215975556783793455058624700");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(context_free_derivations_are_counted_and_listed_exactly),
        LIST_TEST(runs_of_any_arity_are_counted_and_listed_exactly),
        LIST_TEST(rows_of_several_machine_words_count_the_catalan_numbers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
