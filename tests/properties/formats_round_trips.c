/* Whatever is written is read back with the same meaning, whatever the words are. */
#include "support/random.h"
#include "support/reading.h"

#include "automata/builder.h"
#include "base/buffer.h"

static const char *const WORDS[] = {
    "like(d)", ",",        "\"",          "C#",    "10:30", "move to", "fa",    "小海",
    "#",       "*",        "%start",      "\\",    "\\x41", "a->b",    "=>",    "::",
    ":-",      "↦",        "@NTA",        "%Root", "Ops",   "States",  "Final", "q0",
    "S",       "x",        "a\tb",        "a\nb",  "()",    "{x}",     "-LRB-", "1",
    "_1",      "a\u00A0b", "Transitions", "'",     "->",    "-",       "a:2",   "var",
};

static const rc_format LANGUAGE_FORMATS[] = {RC_FORMAT_CG, RC_FORMAT_LEX, RC_FORMAT_TIMBUK,
                                             RC_FORMAT_VTF};

static rc_language *check_round_trip(rc_language *language, rc_format format) {
    const char *const text = format_language(language, format);
    rc_language *const reread = load_language((rc_input){.text = text, .format = format});
    if (!have_same_trees(language, reread)) {
        fail_msg("the language changed in:\n%s", text);
    }
    return reread;
}

static void check_all_formats(const rc_grammar *grammar) {
    rc_language *language = nullptr;
    assert_ok(rc_language_of_grammar(context, grammar, &language));
    for (size_t index = 0; index < LENGTH(LANGUAGE_FORMATS); index++) {
        check_round_trip(language, LANGUAGE_FORMATS[index]);
    }
}

TEST(awkward_words_survive_as_words_and_as_atoms) {
    for (size_t index = 0; index < LENGTH(WORDS); index++) {
        const rc_symbol word = intern_symbol(WORDS[index], 0);
        const rc_type_node types[] = {{.kind = RC_TYPE_ATOM, .name = RC_SENTENCE},
                                      {.kind = RC_TYPE_ATOM, .name = word},
                                      {.kind = RC_TYPE_BACKWARD, .result = 0, .argument = 1}};
        const rc_entry entries[] = {{word, 1}, {intern_symbol("b", 0), 2}};
        rc_grammar *grammar = nullptr;
        assert_ok(rc_grammar_new(context, &(rc_grammar){3, 2, types, entries}, &grammar));
        check_all_formats(grammar);
    }
}

TEST(awkward_words_survive_as_states_and_symbols) {
    for (size_t index = 0; index < LENGTH(WORDS); index++) {
        rc_language *language = nullptr;
        automaton_builder *const builder = builder_new(context);
        builder_add_rule(builder, intern_symbol(WORDS[index], 0), nullptr, 0);
        builder_add_rule(builder, intern_symbol(WORDS[index], 1), (rc_state[]){0}, 1);
        builder_add_state(builder, 1, true);
        builder_name_state(builder, 0, WORDS[(index + 1) % LENGTH(WORDS)]);
        builder_name_state(builder, 1, WORDS[index]);
        rc_automaton *const automaton = builder_finish(builder);
        assert_ok(rc_language_of_automaton(context, automaton, &language));
        check_round_trip(check_round_trip(language, RC_FORMAT_VTF), RC_FORMAT_TIMBUK);
    }
}

TEST(awkward_words_survive_in_expressions) {
    const rc_format formats[] = {RC_FORMAT_SAMPLE, RC_FORMAT_TYPED, RC_FORMAT_TXT};
    for (size_t index = 0; index < LENGTH(WORDS) * LENGTH(formats); index++) {
        const char *const word = WORDS[index / LENGTH(formats)];
        const rc_format format = formats[index % LENGTH(formats)];
        const rc_node nodes[] = {
            {intern_symbol(word, 0), 0}, {intern_symbol(word, 0), 0}, {RC_PHRASE, 2}};
        const rc_expression string = {.nodes = nodes, .length = 3, .bare = true};
        rc_text *text = nullptr;
        const rc_status status = rc_expression_write_as(context, &string, format, &text);
        if (format == RC_FORMAT_TXT && strpbrk(word, " \t\n\xA0")) {
            assert_int_equal(status, RC_NOT_EXPRESSIBLE);
            continue;
        }
        assert_ok(status);
        rc_sample *reread = nullptr;
        assert_ok(
            rc_sample_read(context, &(rc_input){.text = text->bytes, .format = format}, &reread));
        assert_true(reread->count == 1 && reread->examples->length == 3 &&
                    !reread->examples->negative);
        assert_memory_equal(reread->examples->nodes, nodes, sizeof nodes);
    }
}

TEST(random_grammars_survive) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(300); round++) {
        check_all_formats(random_grammar(&seed, 4, 3));
    }
}

TEST(random_automata_survive) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < get_round_count(300); round++) {
        rc_language *language = nullptr;
        assert_ok(rc_language_of_automaton(context, random_automaton(&seed, 5, 12, 3), &language));
        check_round_trip(check_round_trip(language, RC_FORMAT_TIMBUK), RC_FORMAT_VTF);
    }
}

constexpr int MAX_WORDS = 7;

/* The arc of the root comes from before the first word. */
static bool arcs_cross(const uint32_t *heads, uint32_t count) {
    for (uint32_t dependent = 1; dependent <= count; dependent++) {
        const uint32_t left = dependent < heads[dependent] ? dependent : heads[dependent];
        const uint32_t right = dependent + heads[dependent] - left;
        for (uint32_t inside = left + 1; inside < right; inside++) {
            for (uint32_t other = 0; other <= count; other++) {
                const bool linked = heads[inside] == other || (other && heads[other] == inside);
                if (linked && (other < left || other > right)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* With every dependent an argument, the functors lead from each bracket to its head word. */
static void assert_heads(const rc_expression *structure, const uint32_t *heads) {
    uint32_t stack[MAX_WORDS] = {};
    uint32_t depth = 0;
    for (uint32_t index = 0, word = 0; index < structure->length; index++) {
        if (!structure->nodes[index].parts) {
            assert_int_equal(*rc_symbol_get_name(context, structure->nodes[index].symbol),
                             '1' + word);
            stack[depth++] = ++word;
            continue;
        }
        const bool forward = structure->nodes[index].symbol == RC_FORWARD;
        depth--;
        assert_int_equal(heads[stack[depth - !forward]], stack[depth - forward]);
        stack[depth - 1] = stack[depth - forward];
    }
}

TEST(a_dependency_tree_is_kept_exactly_when_no_arcs_cross) {
    uint64_t seed = 3;
    for (uint32_t round = 0; round < get_round_count(1000); round++) {
        const uint32_t count = 1 + random_below(&seed, MAX_WORDS);
        uint32_t order[MAX_WORDS] = {};
        uint32_t heads[MAX_WORDS + 1] = {};
        for (uint32_t index = 0; index < count; index++) {
            const uint32_t swap_index = random_below(&seed, index + 1);
            order[index] = order[swap_index];
            order[swap_index] = index + 1;
        }
        buffer *const text = buffer_new(context);
        for (uint32_t index = 1; index < count; index++) {
            heads[order[index]] = order[random_below(&seed, index)];
        }
        for (uint32_t word = 1; word <= count; word++) {
            put_format(text, "%u\t%u\t_\t_\t_\t_\t%u\tobj\t_\t_\n", word, word, heads[word]);
        }
        rc_sample *sample = nullptr;
        assert_int_equal(
            rc_sample_read(context, &TEXT_IN(CONLLU, buffer_get_string(text)), &sample),
            arcs_cross(heads, count) ? RC_BAD_INPUT : RC_OK);
        if (sample) {
            assert_heads(sample->examples, heads);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(awkward_words_survive_as_words_and_as_atoms),
        LIST_TEST(awkward_words_survive_as_states_and_symbols),
        LIST_TEST(awkward_words_survive_in_expressions),
        LIST_TEST(random_grammars_survive),
        LIST_TEST(random_automata_survive),
        LIST_TEST(a_dependency_tree_is_kept_exactly_when_no_arcs_cross),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
