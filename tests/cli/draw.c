/* `draw`, and pictures as the results of other commands. */
#include "support/shell.h"
#include "support/svg.h"

#include <errno.h>

static const char GRAMMAR[] = "John, Mary, \",\" : NP\nruns : NP\\S\nsees : (NP\\S)/NP\n";

static const char *capture_output(const char *command_line) {
    const shell_result result = run_shell("%s", command_line);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    return result.out;
}

/* A ring of states with a shortcut from each, which dot would stretch over many layers. */
static void write_ring_automaton(unsigned states) {
    expect_run(
        0, "",
        "awk -v n=%u 'BEGIN { print \"Ops\\nAutomaton A\\nStates\\nFinal States q0\\nTransitions\";"
        "for (i = 0; i < n; i++) printf \"f(q%%d) -> q%%d\\ng(q%%d) -> q%%d\\n\", i, (i + 1) %% n,"
        "i, i * 7 %% n }' > ring.timbuk",
        states);
}

static void write_long_string(unsigned words) {
    expect_run(0, "", "yes word | head -n %u | tr '\\n' ' ' > long.sample", words);
}

TEST(states_are_types_and_the_words_of_a_type_share_a_box) {
    write_test_file("g.cg", GRAMMAR);
    const char *const svg = capture_output("roughcat draw g.cg | dot -Tsvg");
    assert_true(find_svg_text(svg, "sees").x < find_svg_text(svg, "(NP\\S)/NP").x);
    assert_true(find_svg_text(svg, "NP\\S").x < find_svg_text(svg, "S").x);
    assert_int_equal(count_svg_texts(svg, "John, Mary, “,”"), 1);
    assert_int_equal(count_svg_texts(svg, "1"), 2);
    assert_int_equal(count_svg_texts(svg, "2"), 2);
    const char *const brief = capture_output("roughcat draw g.cg --max 1 --level p --to svg");
    assert_int_equal(count_svg_texts(brief, "John, (2 more)"), 1);
    assert_int_equal(count_svg_texts(brief, "pa"), 2);
}

TEST(rules_of_any_arity_show_the_order_of_their_arguments) {
    write_test_file("a.timbuk", "Ops\nAutomaton A\nStates p r\nFinal States r\nTransitions\n"
                                "a -> p\ng(p) -> r\nh(p) -> r\nf(p,r,p) -> r\nf(p,r,p) -> r\n");
    assert_string_equal(
        capture_output(
            "roughcat draw a.timbuk | gvpr 'E { print(tail.label, \" [\", label, \"] \", "
            "head.label) } N [peripheries == \"2\"] { print(label, \" accepts\") }' | "
            "LC_ALL=C sort"),
        "a [] p\nf [] r\np [1,3] f\np [g, h] r\nr [2] f\nr accepts\n");
}

TEST(expressions_are_drawn_as_bare_trees) {
    write_test_file("d.sample", "(a b)1\n*(c d)2\ne f\n");
    assert_string_equal(capture_output("roughcat draw d.sample --to txt --max 2"),
                        "a  b\n--->\n\nc  d\n---<\n* negative example\n");
    const char *const svg = capture_output("roughcat draw d.sample --to svg");
    assert_true(find_svg_text(svg, "a").y < find_svg_text(svg, "e").y);
}

TEST(typed_words_show_their_types) {
    write_test_file("d.typed", "John:e often runs:<e,t>\n");
    const char *const svg = capture_output("roughcat convert d.typed --to svg");
    assert_true(find_svg_text(svg, "e").x < find_svg_text(svg, "often").x);
    assert_true(find_svg_text(svg, "often").x < find_svg_text(svg, "<e,t>").x);
}

TEST(every_format_is_written_and_the_same_input_gives_the_same_bytes) {
    write_test_file("g.cg", GRAMMAR);
    assert_string_equal(
        capture_output("export SOURCE_DATE_EPOCH=0; "
                       "for f in dot svg png pdf; do roughcat convert g.cg -o g.$f && "
                       "roughcat draw g.cg --to $f | cmp - g.$f; head -c 4 g.$f | tail -c 3; done"),
        "igr?xmPNGPDF");
    expect_run(1, "", "grep -a CreationDate g.pdf");
    assert_contains(capture_output("roughcat draw g.cg --json"),
                    "{\"format\": \"dot\", \"text\": \"dig");
}

TEST(an_empty_automaton_or_sample_is_an_empty_picture) {
    write_test_file("a.timbuk", "Ops\nAutomaton A\nStates\nFinal States\nTransitions\n");
    write_test_file("d.sample", "");
    assert_contains(capture_output("roughcat draw a.timbuk --to svg"), "</svg>");
    assert_contains(run_shell("roughcat draw d.sample --to png").out, "PNG");
}

TEST(a_picture_that_cannot_be_written_is_an_error) {
    write_test_file("g.cg", GRAMMAR);
    assert_mentions(expect_run(2, "", "roughcat draw g.cg -o no/g.svg").err, "no/g.svg",
                    strerror(ENOENT));
    assert_contains(expect_run(2, "", "roughcat draw g.cg --to svg >&-").err, strerror(EBADF));
    assert_mentions(expect_run(2, "", "roughcat draw g.cg --to timbuk").err, "timbuk", "dot", "svg",
                    "png", "pdf");
    assert_contains(expect_run(2, "", "roughcat draw g.cg -o g.jpg").err, "svg");
    assert_mentions(expect_run(2, "", "roughcat draw g.cg --to png --json").err, "--json", "png");
    assert_mentions(expect_run(2, "", "roughcat convert g.cg --to pdf --json").err, "--json",
                    "pdf");
    expect_run(0, "g.cg\n", "ls");
}

#ifdef __linux__ /* elsewhere fonts need not come through Fontconfig */
static void write_font_configuration(const char *directory) {
    expect_run(0, "",
               "echo \"<fontconfig><dir>%s</dir><cachedir>$PWD/cache</cachedir></fontconfig>\" > "
               "fonts.conf",
               directory);
}

TEST(a_missing_font_is_an_error_and_not_a_picture_of_boxes) {
    static const char DRAW[] = "FONTCONFIG_FILE=$PWD/fonts.conf roughcat draw d.sample -o d";
    write_test_file("d.sample", "(小海 runs)2\n");
    capture_output("roughcat draw d.sample -o d.png");
    write_font_configuration("$PWD/none");
    assert_mentions(expect_run(2, "", "%s.png", DRAW).err, "font", "DejaVu Sans");
    expect_run(0, "", "%s.svg", DRAW);
    write_font_configuration("$(dirname \"$(fc-match -f '%{file}' 'DejaVu Sans')\")");
    assert_mentions(expect_run(2, "", "%s.pdf", DRAW).err, "font", "小");
}
#endif

TEST(a_large_automaton_gets_a_quick_layout_or_advice) {
    write_ring_automaton(10);
    assert_contains(capture_output("roughcat draw ring.timbuk"), "layout=dot");
    write_ring_automaton(200);
    assert_contains(capture_output("roughcat draw ring.timbuk"), "layout=sfdp");
    assert_int_equal(count_svg_texts(capture_output("roughcat draw ring.timbuk --to svg"), "q199"),
                     1);
    write_ring_automaton(3000);
    assert_mentions(expect_run(2, "", "roughcat draw ring.timbuk -o ring.svg").err, "3000", "6000",
                    "DOT");
    assert_contains(capture_output("roughcat draw ring.timbuk"), "q2999");
}

TEST(a_long_word_is_truncated_so_that_dot_can_read_it) {
    expect_run(0, "", "yes x | head -n 20000 | tr -d '\\n' > d.sample");
    assert_contains(capture_output("roughcat draw d.sample | dot -Tsvg"), "xx…</text>");
}

TEST(a_wide_png_stays_legible_or_is_refused) {
    write_long_string(400);
    const unsigned char *const header = (const unsigned char *)capture_output(
        "roughcat draw long.sample -o long.png && tail -c +19 long.png | head -c 2");
    assert_in_range(header[0] * 256 + header[1], 400 * 40, 32767);
    write_long_string(1000);
    assert_mentions(expect_run(2, "", "roughcat draw long.sample -o long.png").err, "SVG", "PDF");
    write_long_string(20000);
    assert_mentions(expect_run(2, "", "roughcat draw long.sample -o long.svg").err, "20000", "DOT");
}

TEST(the_sizes_of_the_regions_are_plotted_as_lines) {
    write_test_file("s.sample", "(a b)1\n");
    const char *const svg = run_shell("roughcat boundary s.sample -k 1 --max-words 4 --to svg").out;
    assert_int_equal(count_svg_texts(svg, "impossible"), 1);
    assert_contains(svg, "stroke-dasharray");
    assert_int_equal(count_svg_texts(svg, "0.1"), 0);
}

TEST(a_long_term_is_broken_between_its_symbols) {
    write_test_file("small.sample", "a\n");
    write_test_file("large.sample", "a\nfirstsymbol(secondsymbol(thirdsymbol(fourthsymbol(a))))\n");
    assert_contains(run_shell("roughcat compare small.sample large.sample --to svg").out,
                    "fourthsymbol(a))))");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(states_are_types_and_the_words_of_a_type_share_a_box),
        LIST_SHELL_TEST(rules_of_any_arity_show_the_order_of_their_arguments),
        LIST_SHELL_TEST(expressions_are_drawn_as_bare_trees),
        LIST_SHELL_TEST(typed_words_show_their_types),
        LIST_SHELL_TEST(every_format_is_written_and_the_same_input_gives_the_same_bytes),
        LIST_SHELL_TEST(an_empty_automaton_or_sample_is_an_empty_picture),
        LIST_SHELL_TEST(a_picture_that_cannot_be_written_is_an_error),

#ifdef __linux__
        LIST_SHELL_TEST(a_missing_font_is_an_error_and_not_a_picture_of_boxes),
#endif
        LIST_SHELL_TEST(a_large_automaton_gets_a_quick_layout_or_advice),
        LIST_SHELL_TEST(a_long_word_is_truncated_so_that_dot_can_read_it),
        LIST_SHELL_TEST(a_wide_png_stays_legible_or_is_refused),
        LIST_SHELL_TEST(the_sizes_of_the_regions_are_plotted_as_lines),
        LIST_SHELL_TEST(a_long_term_is_broken_between_its_symbols),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
