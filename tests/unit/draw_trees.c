/* Derivations as pictures, as text and as LaTeX. */
#include "base/array.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "roughcat/draw.h"
#include "support/shell.h"
#include "support/svg.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *draw_derivation(rc_derivation derivation, const rc_derivation_options *options,
                                   rc_format format) {
    rc_text *text = nullptr;
    assert_ok(rc_draw_derivations(context, &derivation, 1, options, format, &text));
    return text->bytes;
}

static rc_derivation create_kazimierz_derivation(void) {
    static const char *const TYPES[] = {"T", "(T\\S)/T", "T/CN", "CN", "T", "T\\S", "S"};
    return (rc_derivation){*parse_expression("(Kazimierz (teaches (a logician)1)1)2"), TYPES};
}

/* The SVG that dot makes of a DOT file, with the file's positions or with positions of its own. */
static const char *render_with_dot(const char *dot, const char *layout) {
    write_test_file("tree.dot", dot);
    const shell_result result =
        run_shell("sed s/layout=nop/layout=%s/ tree.dot | dot -Tsvg", layout);
    assert_int_equal(result.status, 0);
    return result.out;
}

TEST(a_picture_has_a_type_over_every_phrase_and_marks_the_functors) {
    const char *const svg = draw_derivation(create_kazimierz_derivation(), nullptr, RC_FORMAT_SVG);
    assert_int_equal(count_svg_texts(svg, "T"), 2);
    assert_true(find_svg_text(svg, "S").y < find_svg_text(svg, "T\\S").y);
    assert_true(find_svg_text(svg, "T\\S").y < find_svg_text(svg, "(T\\S)/T").y);
    assert_true(fabs(find_svg_text(svg, "(T\\S)/T").x - find_svg_text(svg, "teaches").x) < 1);
    const char *const dot = draw_derivation(create_kazimierz_derivation(), nullptr, RC_FORMAT_DOT);
    assert_int_equal(count_occurrences(dot, "penwidth=2.6"), 3);
    assert_contains(dot, "node6:s -> node5:n\t[color");
    assert_contains(dot, "node5:s -> node1:n\t[color");
    assert_contains(dot, "node4:s -> node2:n\t[color");
}

TEST(users_text_stays_text_in_svg_and_in_dot_read_back) {
    static const char *const TEXTS[] = {
        "N\\S", "S\\NP", "np\\n", "x\\",      "\\G\\E\\l", "like(d)", "\"",   "\\\"", "C#",
        "<b>",  "&amp;", "&#65;", "<U>x</U>", "{a|b}",     "a--b",    "小海", "Łódź", "node",
    };
    rc_node nodes[LENGTH(TEXTS) + 1];
    const char *labels[LENGTH(TEXTS) + 1] = {};
    for (size_t index = 0; index < LENGTH(TEXTS); index++) {
        nodes[index] = (rc_node){intern_symbol(TEXTS[index], 0), 0};
        labels[index] = TEXTS[index];
    }
    nodes[LENGTH(TEXTS)] = (rc_node){RC_PHRASE, LENGTH(TEXTS)};
    const rc_derivation flat = {{.nodes = nodes, .length = LENGTH(nodes)}, labels};
    const char *const direct = draw_derivation(flat, nullptr, RC_FORMAT_SVG);
    const char *const reread =
        render_with_dot(draw_derivation(flat, nullptr, RC_FORMAT_DOT), "nop");
    for (size_t index = 0; index < LENGTH(TEXTS); index++) {
        assert_int_equal(count_svg_texts(direct, TEXTS[index]), 2);
        assert_int_equal(count_svg_texts(reread, TEXTS[index]), 2);
    }
}

TEST(what_cannot_be_shown_is_replaced) {
    const rc_derivation word = {*parse_expression("a"), (const char *[]){"x\x01\033\xFF\ty\n"}};
    assert_int_equal(count_svg_texts(draw_derivation(word, nullptr, RC_FORMAT_SVG), "x��� y�"), 1);
    assert_string_equal(draw_derivation(word, nullptr, RC_FORMAT_TXT), "   a\nx��� y�\n");
}

constexpr int WORDS = 12;

/* Over the words w0, w1..., with brackets of one to three parts. */
static rc_derivation create_random_tree(uint64_t *seed, rc_node nodes[static 4 * WORDS]) {
    uint32_t length = 0;
    uint32_t open = 0;
    for (uint32_t word = 0; word < WORDS; word++) {
        char name[8];
        snprintf(name, sizeof name, "w%u", word);
        nodes[length++] = (rc_node){intern_symbol(name, 0), 0};
        open++;
        for (uint32_t brackets = random_below(seed, 3); brackets > 0; brackets--) {
            const uint32_t parts = 1 + random_below(seed, open < 3 ? open : 3);
            nodes[length++] = (rc_node){parts == 2 ? random_below(seed, 3) : RC_PHRASE, parts};
            open -= parts - 1;
        }
    }
    nodes[length++] = (rc_node){RC_PHRASE, open};
    return (rc_derivation){.tree = {.nodes = nodes, .length = length}};
}

static void assert_words_in_a_row(const char *svg) {
    svg_text before = find_svg_text(svg, "w0");
    for (uint32_t word = 1; word < WORDS; word++) {
        char name[8];
        snprintf(name, sizeof name, "w%u", word);
        const svg_text next = find_svg_text(svg, name);
        assert_true(next.x > before.x + 14 && next.y == before.y);
        before = next;
    }
}

TEST(words_are_in_order_on_one_row_also_from_disk_and_laid_out_anew) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(8); round++) {
        rc_node nodes[4 * WORDS];
        const rc_derivation tree = create_random_tree(&seed, nodes);
        assert_words_in_a_row(draw_derivation(tree, nullptr, RC_FORMAT_SVG));
        assert_words_in_a_row(
            render_with_dot(draw_derivation(tree, nullptr, RC_FORMAT_DOT), "nop"));
        assert_words_in_a_row(
            render_with_dot(draw_derivation(tree, nullptr, RC_FORMAT_DOT), "dot"));
    }
}

TEST(the_terminal_aligns_wide_and_combining_characters) {
    const rc_node nodes[] = {
        {intern_symbol("小海", 0), 0}, {intern_symbol("q\u0303ue", 0), 0}, {RC_BACKWARD, 2}};
    const rc_derivation tree = {{.nodes = nodes, .length = 3},
                                (const char *[]){"NP", "NP\\S", "S"}};
    assert_string_equal(draw_derivation(tree, nullptr, RC_FORMAT_TXT), "小海  q\u0303ue\n"
                                                                       " NP   NP\\S\n"
                                                                       "---------<\n"
                                                                       "    S\n");
}

TEST(a_node_may_have_no_parts_or_one_or_be_a_term) {
    const rc_node nodes[] = {{RC_PHRASE, 0},
                             {intern_symbol("a", 0), 0},
                             {RC_PHRASE, 1},
                             {intern_symbol("b", 0), 0},
                             {intern_symbol("f", 3), 3}};
    const rc_derivation tree = {{.nodes = nodes, .length = LENGTH(nodes)},
                                (const char *[]){"E", "", "A", nullptr, "q"}};
    assert_string_equal(draw_derivation(tree, nullptr, RC_FORMAT_TXT),
                        "ε  a  b\nE\n   -\n   A\n------f\n   q\n");
    const char *const svg = draw_derivation(tree, nullptr, RC_FORMAT_SVG);
    assert_true(find_svg_text(svg, "f : q").y < find_svg_text(svg, "ε").y);
}

TEST(underlines_and_captions_reach_every_format) {
    const rc_derivation tree = {*parse_expression("a"), (const char *[]){"<x\\N&lt;,t>"}};
    const rc_derivation_options options = {(const char *[]){"x = y\nstep 2"},
                                           (rc_underline[]){{0, 0, 1, 3}, {0, 0, 2, 6}}, 2};
    assert_string_equal(draw_derivation(tree, &options, RC_FORMAT_TXT),
                        "     a\n<x\\N&lt;,t>\n ^^^^^^^\nx = y\nstep 2\n");
    assert_contains(draw_derivation(tree, &options, RC_FORMAT_LATEX),
                    "\\underline{x\\textbackslash{}N\\&lt;}");
    const char *const pictures[] = {
        draw_derivation(tree, &options, RC_FORMAT_SVG),
        render_with_dot(draw_derivation(tree, &options, RC_FORMAT_DOT), "nop")};
    for (size_t index = 0; index < LENGTH(pictures); index++) {
        const char *const svg = pictures[index];
        assert_int_equal(count_occurrences(svg, "underline"), 1);
        assert_true(find_svg_text(svg, "<").x < find_svg_text(svg, "x\\N&lt;").x);
        assert_true(find_svg_text(svg, "x = y").y < find_svg_text(svg, "step 2").y);
    }
}

TEST(a_word_that_looks_like_an_underlined_label_stays_text) {
    const rc_derivation tree = {*parse_expression("<U>x</U>"), (const char *[]){"x"}};
    const rc_derivation_options options = {nullptr, &(rc_underline){0, 0, 0, 1}, 1};
    const char *const svg = draw_derivation(tree, &options, RC_FORMAT_SVG);
    assert_int_equal(count_svg_texts(svg, "<U>x</U>"), 1);
    assert_int_equal(count_svg_texts(svg, "x"), 1);
}

TEST(latex_sets_words_as_text_and_names_its_engine) {
    const rc_derivation tree = {.tree = *parse_expression("(\\input{x} $a_1%#]~^)1")};
    const char *const latex = draw_derivation(tree, nullptr, RC_FORMAT_LATEX);
    assert_contains(latex, "% Compile with pdflatex.");
    assert_contains(latex,
                    "  [, unlabelled\n"
                    "    [, unlabelled, functor [{\\textbackslash{}input\\{x\\}}, word]]\n"
                    "    [, unlabelled [{\\$a\\_1\\%\\#]\\textasciitilde{}\\textasciicircum{}}, "
                    "word]]]\n");
    const char *const chinese =
        draw_derivation((rc_derivation){.tree = *parse_expression("海")}, nullptr, RC_FORMAT_LATEX);
    assert_contains(chinese, "% Compile with xelatex.");
    assert_contains(chinese, "{\\textCJK{海}}");
}

static const char *draw_bare_tree(const char *expression, rc_format format) {
    return draw_derivation((rc_derivation){.tree = *parse_expression(expression)}, nullptr, format);
}

TEST(latex_sets_each_run_of_a_script_in_its_font) {
    const char *const latex =
        draw_bare_tree("((λέξεις \"תל אביב\")1 (مرحبا x海外)1)1", RC_FORMAT_LATEX);
    assert_contains(latex, "{λέξεις}");
    assert_contains(latex, "{\\textHebrew{תל\\ אביב}}");
    assert_contains(latex, "{\\textArabic{مرحبا}}");
    assert_contains(latex, "{x\\textCJK{海外}}");
    assert_int_equal(count_occurrences(latex, "\\newfontfamily"), 3);
    assert_int_equal(count_occurrences(latex, "\\beginR"), 2);
}

static rc_derivation create_right_branching_tree(uint32_t word_count) {
    buffer text = {.pool = pool_new(context)};
    for (uint32_t index = 0; index < 2 * word_count - 1; index++) {
        put_string(&text, index + 1 < word_count ? "(word " : index < word_count ? "word" : ")1");
    }
    return (rc_derivation){.tree = *parse_expression(buffer_get_string(&text))};
}

/* In forest, `coordinate` nodes overflow TeX's dimensions, which end at 16383 points. */
TEST(latex_of_a_deep_tree_stays_within_the_limits_of_tex) {
    const char *const small =
        draw_derivation(create_right_branching_tree(11), nullptr, RC_FORMAT_LATEX);
    assert_contains(small, "\\begin{forest}");
    assert_int_equal(count_occurrences(small, "coordinate"), 0);
    const char *const large =
        draw_derivation(create_right_branching_tree(1000), nullptr, RC_FORMAT_LATEX);
    assert_int_equal(count_occurrences(large, "\\begin{forest}"), 0);
    assert_int_equal(count_occurrences(large, "{word}"), 1000);
    for (const char *cursor = large; (cursor = strstr(cursor, " at ("));) {
        char *end = nullptr;
        assert_true(fabs(strtod(cursor + strlen(" at ("), &end)) < 8000);
        assert_true(strtod(end + 1, nullptr) < 16000);
        cursor = end;
    }
    const rc_derivation too_large = create_right_branching_tree(2001);
    rc_text *text = nullptr;
    assert_int_equal(rc_draw_derivations(context, &too_large, 1, nullptr, RC_FORMAT_LATEX, &text),
                     RC_TOO_LARGE);
}

#define FIRST_STRONG_ISOLATE "\xE2\x81\xA8"
#define POP_ISOLATE "\xE2\x81\xA9"

TEST(right_to_left_words_are_isolated_in_text) {
    assert_string_equal(draw_bare_tree("(דן (x نام)1)2", RC_FORMAT_TXT),
                        FIRST_STRONG_ISOLATE "דן" POP_ISOLATE "  x  " FIRST_STRONG_ISOLATE
                                             "نام" POP_ISOLATE "\n    ----->\n---------<\n");
}

TEST(bad_arguments_are_refused) {
    rc_text *text = nullptr;
    rc_derivation tree = create_kazimierz_derivation();
    const rc_underline invalid[] = {{1, 0, 0, 1}, {0, 7, 0, 1}, {0, 0, 1, 1}};
    for (size_t index = 0; index < LENGTH(invalid); index++) {
        const rc_derivation_options options = {nullptr, &invalid[index], 1};
        assert_int_equal(rc_draw_derivations(context, &tree, 1, &options, RC_FORMAT_TXT, &text),
                         RC_BAD_ARGUMENT);
    }
    assert_int_equal(rc_draw_derivations(context, &tree, 1, nullptr, RC_FORMAT_CG, &text),
                     RC_BAD_ARGUMENT);
    tree.tree.length--;
    assert_int_equal(rc_draw_derivations(context, &tree, 1, nullptr, RC_FORMAT_TXT, &text),
                     RC_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(a_picture_has_a_type_over_every_phrase_and_marks_the_functors),
        LIST_SHELL_TEST(users_text_stays_text_in_svg_and_in_dot_read_back),
        LIST_TEST(what_cannot_be_shown_is_replaced),
        LIST_SHELL_TEST(words_are_in_order_on_one_row_also_from_disk_and_laid_out_anew),
        LIST_TEST(the_terminal_aligns_wide_and_combining_characters),
        LIST_TEST(a_node_may_have_no_parts_or_one_or_be_a_term),
        LIST_SHELL_TEST(underlines_and_captions_reach_every_format),
        LIST_TEST(a_word_that_looks_like_an_underlined_label_stays_text),
        LIST_TEST(latex_sets_words_as_text_and_names_its_engine),
        LIST_TEST(latex_sets_each_run_of_a_script_in_its_font),
        LIST_TEST(latex_of_a_deep_tree_stays_within_the_limits_of_tex),
        LIST_TEST(right_to_left_words_are_isolated_in_text),
        LIST_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
