/* Counting, listing and sampling agree with trying every run of the automaton. */
#include "automata/enumeration/enumeration.h"
#include "automata/automata.h"
#include "base/buffer.h"
#include "base/call.h"
#include "base/interner.h"
#include "support/random.h"

constexpr int MAX_WORDS = 4;
constexpr int MAX_NODES = 128;

/* A state to expand, or else a node to write. */
typedef struct goal {
    rc_state state;
    rc_node node;
} goal;

typedef struct naive_enumeration {
    const rc_automaton *automaton;
    rc_level level;
    bool unary_words;
    rc_node nodes[MAX_NODES];
    interner trees;   /* as nodes: one tree can have many runs */
    interner members; /* as text */
    uint32_t counts[MAX_WORDS + 1];
} naive_enumeration;

static void record_member(naive_enumeration *expected, uint32_t length, uint32_t words) {
    const uint32_t tree_count = expected->trees.keys.count;
    if (intern_bytes(&expected->trees, expected->nodes, length * sizeof(rc_node)) != tree_count) {
        return;
    }
    const rc_expression tree = {.nodes = expected->nodes, .length = length};
    rc_expression *member = nullptr;
    assert_ok(rc_expression_project(context, &tree, expected->level, &member));
    rc_text *text = nullptr;
    assert_ok(rc_expression_write(context, member, &text));
    const uint32_t next_id = expected->members.keys.count;
    expected->counts[words] +=
        intern_bytes(&expected->members, text->bytes, text->length) == next_id;
    rc_free(text);
    rc_free(member);
}

/* `words` counts one for each goal that is a state. */
// NOLINTNEXTLINE(misc-no-recursion): the definition, on trees of a few nodes
static void expand_goals(naive_enumeration *expected, const goal *goals, uint32_t count,
                         uint32_t length, uint32_t words) {
    for (; count && goals[count - 1].state == RC_NONE; count--) {
        expected->nodes[length++] = goals[count - 1].node;
    }
    if (count == 0) {
        record_member(expected, length, words);
        return;
    }
    for (uint32_t index = 0; index < expected->automaton->rule_count; index++) {
        const rc_rule *const rule = &expected->automaton->rules[index];
        const uint32_t added_words =
            rule->arity > 1 ? rule->arity - 1 : rule->arity && expected->unary_words;
        if (rule->target != goals[count - 1].state || words + added_words > MAX_WORDS) {
            continue;
        }
        goal next[MAX_NODES];
        memcpy(next, goals, count * sizeof *goals);
        next[count - 1] = (goal){RC_NONE, {rule->symbol, rule->arity}};
        for (uint32_t child = 0; child < rule->arity; child++) {
            next[count + rule->arity - 1 - child] =
                (goal){.state = rc_rule_get_children(expected->automaton, rule)[child]};
        }
        expand_goals(expected, next, count + rule->arity, length, words + added_words);
    }
}

static void compare_listing(rc_enumeration *actual, const naive_enumeration *expected) {
    bool *const listed = ALLOCATE(expected->members.pool, bool, expected->members.keys.count);
    const rc_expression *member = nullptr;
    for (uint32_t words = 1; words <= MAX_WORDS; words++) {
        for (uint32_t remaining = expected->counts[words]; remaining > 0; remaining--) {
            assert_ok(rc_enumeration_next(actual, &member));
            assert_non_null(member);
            assert_true(expected->unary_words || rc_expression_count_words(member) == words);
            assert_int_equal(rc_enumeration_is_length_done(actual), remaining == 1);
            const char *const text = format_expression(member);
            const uint32_t id = interner_find(&expected->members, text, strlen(text));
            assert_true(id != RC_NONE && !listed[id]);
            listed[id] = true;
        }
    }
    assert_ok(rc_enumeration_next(actual, &member));
    assert_null(member);
}

static void compare_with_enumeration(const rc_automaton *automaton, rc_level level) {
    SCOPE(context);
    rc_enumeration *actual = enumeration_new(context, automaton, level, MAX_WORDS);
    rc_automaton *trimmed = automaton_trim(context, automaton);
    naive_enumeration expected = {trimmed, level, actual->extent.unary_words,
                                  .trees.pool = get_scratch(context),
                                  .members.pool = get_scratch(context)};
    for (rc_state state = 0; state < trimmed->state_count; state++) {
        if (trimmed->final[state]) {
            expand_goals(&expected, &(goal){.state = state}, 1, 0, 1);
        }
    }
    mpz_t count;
    mpz_init(count);
    for (uint32_t words = 1; words <= MAX_WORDS; words++) {
        assert_ok(rc_enumeration_count(actual, words, count));
        assert_int_equal(mpz_get_ui(count), expected.counts[words]);
    }
    mpz_clear(count);
    compare_listing(actual, &expected);
}

TEST(trees_of_any_arity) {
    uint64_t seed = 1;
    for (uint32_t round = get_round_count(400); round-- > 0;) {
        const rc_automaton *const automaton = random_automaton(&seed, 4, 12, 1 + round % 3);
        compare_with_enumeration(automaton, RC_LEVEL_F);
    }
}

TEST(structures_and_strings_of_grammars) {
    uint64_t seed = 2;
    for (uint32_t round = get_round_count(300); round-- > 0;) {
        const rc_automaton *const automaton = compile_grammar(random_grammar(&seed, 3, 4));
        rc_automaton *const phrases = automaton_project(context, automaton);
        compare_with_enumeration(automaton, RC_LEVEL_F);
        compare_with_enumeration(phrases, RC_LEVEL_P);
        compare_with_enumeration(automaton, RC_LEVEL_STRING);
    }
}

/* Pearson's statistic has mean k - 1 and variance 2(k - 1) for k equally likely members. */
static void check_uniformity(const rc_automaton *automaton, rc_level level) {
    constexpr int DRAWS_EACH = 100;
    SCOPE(context);
    rc_enumeration *sampler = enumeration_new(context, automaton, level, MAX_WORDS);
    interner members = {.pool = get_scratch(context)};
    const rc_expression *member = nullptr;
    for (assert_ok(rc_enumeration_next(sampler, &member)); member;
         assert_ok(rc_enumeration_next(sampler, &member))) {
        const char *const text = format_expression(member);
        intern_bytes(&members, text, strlen(text));
    }
    const uint32_t member_count = members.keys.count;
    int *const drawn = ALLOCATE(members.pool, int, member_count);
    uint64_t seed = 3;
    for (uint32_t remaining = member_count * DRAWS_EACH; remaining > 0; remaining--) {
        assert_ok(rc_enumeration_sample(sampler, &seed, &member));
        const char *const text = format_expression(member);
        const uint32_t id = interner_find(&members, text, strlen(text));
        assert_int_not_equal(id, RC_NONE);
        drawn[id]++;
    }
    double excess = 1.0 - member_count;
    for (uint32_t id = 0; id < member_count; id++) {
        excess += (double)(drawn[id] - DRAWS_EACH) * (drawn[id] - DRAWS_EACH) / DRAWS_EACH;
    }
    assert_true(member_count > 10 && excess * excess < 16 * 2.0 * member_count);
}

TEST(draws_favour_no_member_for_its_derivations) {
    const rc_automaton *const ambiguous =
        compile_grammar(parse_grammar("a : S, x, S/S, S/x, S\\S, x/x\nb : x, S\\S"));
    check_uniformity(ambiguous, RC_LEVEL_F);
    check_uniformity(ambiguous, RC_LEVEL_STRING);
}

/* The root or the 18th symbol from it must be f, which takes 2^18 sets to track. */
static rc_automaton *create_hard_automaton(void) {
    buffer text = {.pool = pool_new(context)};
    put_string(&text, "Ops Automaton A States Final States q18 r\nTransitions\n"
                      "x -> q0\nf(q0) -> q0\ng(q0) -> q0\nf(q0) -> q1\n");
    for (int state = 1; state < 18; state++) {
        put_format(&text, "f(q%d) -> q%d\ng(q%d) -> q%d\n", state, state + 1, state, state + 1);
    }
    put_string(&text, "f(q0) -> r\n");
    return parse_timbuk(buffer_get_string(&text));
}

static void draw_from_runs(void) {
    constexpr int DRAWS = 3000;
    SCOPE(context);
    rc_enumeration *sampler = enumeration_new(context, create_hard_automaton(), RC_LEVEL_F, 40);
    const rc_symbol f = intern_symbol("f", 1);
    uint64_t seed = 4;
    uint32_t ambiguous = 0;
    for (uint32_t remaining = DRAWS; remaining > 0; remaining--) {
        const rc_expression *member = nullptr;
        assert_ok(rc_enumeration_sample(sampler, &seed, &member));
        const bool at_root = member->nodes[member->length - 1].symbol == f;
        const bool at_depth = member->length > 18 && member->nodes[member->length - 18].symbol == f;
        assert_true(at_root || at_depth);
        ambiguous += at_root && at_depth;
    }
    assert_in_range(ambiguous, DRAWS / 3 - 100, DRAWS / 3 + 100);
}

/* A third of the members have two runs. Drawing runs alone would make that a half. */
TEST(draws_are_uniform_without_a_deterministic_automaton) {
    draw_from_runs();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(trees_of_any_arity),
        LIST_TEST(structures_and_strings_of_grammars),
        LIST_TEST(draws_favour_no_member_for_its_derivations),
        LIST_TEST(draws_are_uniform_without_a_deterministic_automaton),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
