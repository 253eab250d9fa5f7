/* Counts derivations by fixed-point iteration on each span, with saturating arithmetic. */
#include "reference/naive_parsing.h"

#include "automata/automata.h"
#include "base/hash.h"

constexpr int MAX_STATES = 8;
constexpr int MAX_RULES = 64;
constexpr int MAX_BODY_LENGTH = 4;

typedef struct naive_rule {
    uint32_t symbol;
    uint32_t head;
    uint32_t length;
    uint32_t terminal[MAX_BODY_LENGTH];
    uint32_t body[MAX_BODY_LENGTH];
} naive_rule;

typedef struct naive_chart {
    const rc_node *words;
    naive_rule rules[MAX_RULES];
    uint32_t rule_count;
    uint64_t counts[NAIVE_WORDS + 1][NAIVE_WORDS + 1][MAX_STATES];
} naive_chart;

rc_cfg *random_cfg(uint64_t *seed, bool unrestricted) {
    static const char *const NAMES[] = {"S", "A", "B", "C"};
    static const uint32_t LENGTHS[] = {1, 2, 2, 2, 0, 1, 1, 3, 3, 4};
    rc_production productions[12];
    rc_cfg_symbol bodies[12 * MAX_BODY_LENGTH];
    rc_cfg parts = {.names = NAMES, .productions = productions, .bodies = bodies};
    parts.nonterminal_count = 1 + random_below(seed, 4);
    parts.production_count = 2 + random_below(seed, 3 * parts.nonterminal_count - 1);
    for (uint32_t index = 0; index < parts.production_count; index++) {
        const uint32_t length = LENGTHS[random_below(seed, unrestricted ? 10 : 3)];
        productions[index] =
            (rc_production){index % parts.nonterminal_count, length, index * MAX_BODY_LENGTH};
        for (uint32_t position = 0; position < length; position++) {
            const bool terminal = (length == 1 && !unrestricted) || random_below(seed, 5) < 2;
            const uint32_t id = terminal ? intern_symbol(random_below(seed, 2) ? "a" : "b", 0)
                                         : random_below(seed, parts.nonterminal_count);
            bodies[productions[index].first + position] = (rc_cfg_symbol){terminal, id};
        }
    }
    rc_cfg *grammar = nullptr;
    assert_ok(rc_cfg_new(context, &parts, &grammar));
    return grammar;
}

rc_expression *decode_string(uint32_t number) {
    rc_node nodes[NAIVE_WORDS + 1];
    rc_expression words = {.nodes = nodes};
    for (; number > 1; number /= 2) {
        nodes[words.length++] = (rc_node){intern_symbol(number % 2 ? "b" : "a", 0), 0};
    }
    nodes[words.length] = (rc_node){RC_PHRASE, words.length};
    words.length += words.length > 1;
    rc_expression *string = nullptr;
    assert_ok(rc_expression_project(context, &words, RC_LEVEL_STRING, &string));
    return string;
}

static uint64_t add_saturating(uint64_t first, uint64_t second) {
    return first > NAIVE_INFINITE - second ? NAIVE_INFINITE : first + second;
}

static uint64_t multiply_saturating(uint64_t first, uint64_t second) {
    return second && first > NAIVE_INFINITE / second ? NAIVE_INFINITE : first * second;
}

static uint64_t count_body(const naive_chart *chart, const naive_rule *rule, uint32_t start,
                           uint32_t end) {
    uint64_t prefix_counts[NAIVE_WORDS + 1] = {};
    prefix_counts[start] = 1;
    for (uint32_t position = 0; position < rule->length; position++) {
        for (uint32_t to = end + 1; to-- > start;) {
            uint64_t sum = 0;
            for (uint32_t from = start; from <= to; from++) {
                const uint64_t part =
                    rule->terminal[position]
                        ? to == from + 1 && chart->words[from].symbol == rule->body[position]
                        : chart->counts[from][to][rule->body[position]];
                sum = add_saturating(sum, multiply_saturating(prefix_counts[from], part));
            }
            prefix_counts[to] = sum;
        }
    }
    return prefix_counts[end];
}

/* A finite count converges within MAX_STATES rounds; one that still grows is infinite. */
static void count_span(naive_chart *chart, uint32_t start, uint32_t end) {
    uint64_t *const counts = chart->counts[start][end];
    bool changed = true;
    for (uint32_t round = 0; changed; round++) {
        uint64_t next[MAX_STATES] = {};
        for (const naive_rule *rule = chart->rules; rule < chart->rules + chart->rule_count;
             rule++) {
            next[rule->head] =
                add_saturating(next[rule->head], count_body(chart, rule, start, end));
        }
        changed = false;
        for (uint32_t state = 0; state < MAX_STATES; state++) {
            if (next[state] > counts[state]) {
                counts[state] = round > MAX_STATES ? NAIVE_INFINITE : next[state];
                changed = true;
            }
        }
    }
}

static const uint64_t *count_all(naive_chart *chart, const rc_expression *string) {
    const uint32_t words = rc_expression_count_words(string);
    chart->words = string->nodes;
    for (uint32_t length = 0; length <= words; length++) {
        for (uint32_t start = 0; start + length <= words; start++) {
            count_span(chart, start, start + length);
        }
    }
    return chart->counts[0][words];
}

static void add_rule(naive_chart *chart, naive_rule rule) {
    for (uint32_t index = 0; index < chart->rule_count; index++) {
        if (memcmp(&chart->rules[index], &rule, sizeof rule) == 0) {
            return;
        }
    }
    assert_true(chart->rule_count < MAX_RULES);
    chart->rules[chart->rule_count++] = rule;
}

uint64_t naive_cfg_count(const rc_cfg *grammar, const rc_expression *string) {
    naive_chart chart = {};
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        const rc_production *const production = &grammar->productions[index];
        naive_rule rule = {.head = production->head, .length = production->length};
        for (uint32_t position = 0; position < rule.length; position++) {
            rule.terminal[position] =
                rc_production_get_body(grammar, production)[position].terminal;
            rule.body[position] = rc_production_get_body(grammar, production)[position].id;
        }
        add_rule(&chart, rule);
    }
    return count_all(&chart, string)[grammar->start];
}

uint64_t naive_run_count(const rc_automaton *automaton, const rc_expression *string) {
    naive_chart chart = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const transition = &automaton->rules[index];
        naive_rule rule = {transition->symbol, transition->target, transition->arity};
        for (uint32_t position = 0; position < rule.length; position++) {
            rule.body[position] = rc_rule_get_children(automaton, transition)[position];
        }
        add_rule(&chart,
                 transition->arity
                     ? rule
                     : (naive_rule){0, transition->target, 1, {true}, {transition->symbol}});
    }
    const uint64_t *const counts = count_all(&chart, string);
    uint64_t total = 0;
    for (rc_state state = 0; state < automaton->state_count; state++) {
        total = add_saturating(total, automaton->final[state] ? counts[state] : 0);
    }
    return total;
}

rc_language *parse_language(const char *text) {
    rc_language *language = nullptr;
    assert_ok(rc_language_read(context, &(rc_input){.text = text}, &language));
    return language;
}

bool have_same_p_language(rc_language *first, rc_language *second) {
    const rc_automaton *automata[2];
    assert_ok(rc_language_get_automaton(first, RC_LEVEL_P, &automata[0]));
    assert_ok(rc_language_get_automaton(second, RC_LEVEL_P, &automata[1]));
    const rc_answer answer =
        automaton_decide_equality(context, automata[0], automata[1], RC_SHORT_WITNESS);
    return answer.verdict == RC_YES;
}
