/* Hasse diagrams, plots, and automata through the library. */
#include "base/array.h"
#include "roughcat/draw.h"
#include "support/random.h"
#include "support/shell.h"
#include "support/svg.h"

#include <float.h>
#include <math.h>

static const char *render_plot(rc_plot plot, rc_format format) {
    rc_text *text = nullptr;
    assert_ok(rc_draw_plot(context, &plot, format, &text));
    return text->bytes;
}

static const char *plot_segment(rc_point from, rc_point to, bool logarithmic) {
    const rc_series line = {nullptr, (rc_point[]){from, to}, 2};
    return render_plot((rc_plot){.y.logarithmic = logarithmic, .series = &line, .series_count = 1},
                       RC_FORMAT_SVG);
}

TEST(a_hasse_diagram_puts_larger_languages_higher) {
    char long_witness[200] = "(\\N &amp; ";
    memset(long_witness + strlen(long_witness), 'w', 150);
    const rc_hasse_node nodes[] = {{(const char *[]){"top\\N"}, 1},
                                   {(const char *[]){"a.cg", "b.cg"}, 2},
                                   {(const char *[]){"middle"}, 1}};
    const rc_hasse_edge edges[] = {{1, 2, "(John runs)2"}, {2, 0, long_witness}};
    rc_text *svg = nullptr;
    assert_ok(rc_draw_hasse(context, &(rc_hasse){nodes, 3, edges, 2}, RC_FORMAT_SVG, &svg));
    const double witness = find_svg_text(svg->bytes, " (John runs)2").y;
    assert_true(find_svg_text(svg->bytes, "top\\N").y < find_svg_text(svg->bytes, "middle").y);
    assert_true(find_svg_text(svg->bytes, "middle").y < witness);
    assert_true(witness < find_svg_text(svg->bytes, "a.cg = b.cg").y);
    assert_contains(svg->bytes, "www…<");
    assert_contains(svg->bytes, "title=\"(\\N &amp;amp; www");
    assert_int_equal(rc_draw_hasse(context, &(rc_hasse){nodes, 2, edges, 2}, RC_FORMAT_SVG, &svg),
                     RC_BAD_ARGUMENT);
}

TEST(a_hasse_diagram_that_dot_might_not_finish_is_refused) {
    constexpr int SIDE = 80;
    rc_hasse_node nodes[2 * SIDE] = {};
    rc_hasse_edge edges[SIDE * SIDE];
    for (uint32_t index = 0; index < LENGTH(edges); index++) {
        edges[index] = (rc_hasse_edge){index % SIDE, SIDE + index / SIDE, nullptr};
    }
    const rc_hasse diagram = {nodes, LENGTH(nodes), edges, LENGTH(edges)};
    rc_text *text = nullptr;
    assert_int_equal(rc_draw_hasse(context, &diagram, RC_FORMAT_SVG, &text), RC_TOO_LARGE);
    assert_ok(rc_draw_hasse(context, &diagram, RC_FORMAT_DOT, &text));
    assert_int_equal(count_occurrences(text->bytes, " -> "), LENGTH(edges));
}

TEST(ticks_are_round_and_whole_for_whole_numbers) {
    const char *const svg = plot_segment((rc_point){11, 0.03}, (rc_point){13, 0.97}, false);
    assert_true(find_svg_text(svg, "11").x < find_svg_text(svg, "12").x);
    assert_int_equal(count_svg_texts(svg, "11.5"), 0);
    const double step = find_svg_text(svg, "0.2").y - find_svg_text(svg, "0.4").y;
    assert_true(step > 0);
    assert_true(fabs(find_svg_text(svg, "0").y - find_svg_text(svg, "1.0").y - 5 * step) < 1);
}

TEST(a_logarithmic_axis_has_powers_of_ten) {
    const char *const small = plot_segment((rc_point){0.1, 2}, (rc_point){0.2, 900}, true);
    const double decade = find_svg_text(small, "1").y - find_svg_text(small, "10").y;
    assert_true(fabs(find_svg_text(small, "100").y - find_svg_text(small, "1000").y - decade) < 1);
    const char *const huge = plot_segment((rc_point){0, 1}, (rc_point){4e9, 1e300}, true);
    assert_int_equal(count_svg_texts(huge, "10²⁵⁰"), 1);
    assert_int_equal(count_svg_texts(huge, "1.5×10⁹"), 1);
}

TEST(any_numbers_give_a_plot_with_finite_positions) {
    static const double EDGE_VALUES[] = {0, -3, 0.5, 1e-320, 1e17, DBL_MAX, -1e300, INFINITY, NAN};
    for (size_t pair = 0; pair < 2 * LENGTH(EDGE_VALUES) * LENGTH(EDGE_VALUES); pair++) {
        const double first = EDGE_VALUES[pair / 2 % LENGTH(EDGE_VALUES)];
        const double second = EDGE_VALUES[pair / 2 / LENGTH(EDGE_VALUES)];
        const rc_series series = {"s", (rc_point[]){{first, second}, {second, first}}, 2};
        const rc_axis axis = {nullptr, pair & 1};
        const char *const dot = render_plot(
            (rc_plot){.x = axis, .y = axis, .series = &series, .series_count = 1}, RC_FORMAT_DOT);
        assert_in_range(count_occurrences(dot, "pos="), 5, 23);
        assert_null(strstr(dot, "nan"));
        assert_null(strstr(dot, "922337")); /* how a position that is no number would start */
    }
}

TEST(a_missing_value_leaves_a_gap) {
    rc_point points[] = {{1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}};
    const rc_plot plot = {.series = &(rc_series){nullptr, points, 5}, .series_count = 1};
    const uint32_t whole = count_occurrences(render_plot(plot, RC_FORMAT_SVG), "<polyline");
    points[2].y = NAN;
    assert_int_equal(count_occurrences(render_plot(plot, RC_FORMAT_SVG), "<polyline"), whole + 1);
}

TEST(a_dense_curve_is_thinned_out_and_keeps_its_peak) {
    static rc_point points[50000];
    for (uint32_t index = 0; index < LENGTH(points); index++) {
        points[index] = (rc_point){index, index == 33333 ? 100 : index % 2};
    }
    const char *const svg = render_plot(
        (rc_plot){.series = &(rc_series){nullptr, points, LENGTH(points)}, .series_count = 1},
        RC_FORMAT_SVG);
    assert_true(strlen(svg) < 100000);
    assert_contains(svg, " 266.67,-240 ");
}

TEST(titles_legends_and_marks_survive_dot) {
    rc_point upper[] = {{1, 30}, {2, 50}};
    const rc_plot plot = {
        .title = "LA & UA \\N",
        .x.title = "words",
        .series =
            (rc_series[]){{"certain", (rc_point[]){{1, 10}, {2, 30}}, 2}, {"possible", upper, 2}},
        .series_count = 2,
        .marks = &(rc_mark){{2, 30}, "here"},
        .mark_count = 1,
    };
    const char *const dot = render_plot(plot, RC_FORMAT_DOT);

    write_test_file("plot.dot", dot);
    const char *const svg = run_shell("dot -Tsvg plot.dot").out;
    assert_true(find_svg_text(svg, "LA & UA \\N").y < find_svg_text(svg, "50").y);
    assert_true(find_svg_text(svg, "certain").y < find_svg_text(svg, "possible").y);
    assert_true(find_svg_text(svg, "here").y < find_svg_text(svg, "words").y);
}

TEST(the_layout_of_an_automaton_loses_no_node_and_no_edge) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < get_round_count(10); round++) {
        const rc_automaton_options options = {round % 2 ? random_grammar(&seed, 5, 2) : nullptr, 0};
        const rc_automaton *const automaton =
            options.grammar ? compile_grammar(options.grammar) : random_automaton(&seed, 6, 14, 4);
        rc_text *dot = nullptr;
        rc_text *svg = nullptr;
        assert_ok(rc_draw_automaton(context, automaton, &options, RC_FORMAT_DOT, &dot));
        assert_ok(rc_draw_automaton(context, automaton, &options, RC_FORMAT_SVG, &svg));
        assert_int_equal(count_occurrences(svg->bytes, "class=\"edge\""),
                         count_occurrences(dot->bytes, " -> "));
        assert_int_equal(count_occurrences(svg->bytes, "class=\"node\">\n<title>state"),
                         automaton->state_count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(a_hasse_diagram_puts_larger_languages_higher),
        LIST_TEST(a_hasse_diagram_that_dot_might_not_finish_is_refused),
        LIST_TEST(ticks_are_round_and_whole_for_whole_numbers),
        LIST_TEST(a_logarithmic_axis_has_powers_of_ten),
        LIST_TEST(any_numbers_give_a_plot_with_finite_positions),
        LIST_TEST(a_missing_value_leaves_a_gap),
        LIST_TEST(a_dense_curve_is_thinned_out_and_keeps_its_peak),
        LIST_SHELL_TEST(titles_legends_and_marks_survive_dot),
        LIST_TEST(the_layout_of_an_automaton_loses_no_node_and_no_edge),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
