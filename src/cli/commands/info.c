/* The info command: properties of a language, one per line. The cheapest are computed and printed
 * first, so that they survive the end of the budget. */
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/output.h"

typedef struct language_report {
    invocation *cli;
    rc_language *language;
    rc_level level;
    json_t *object;             /* of the properties so far */
    rc_description description; /* of the last compute_property */
} language_report;

/* Returns whether the language has the property. */
static bool compute_property(language_report *report, rc_property property) {
    report->description = describe_language(report->cli, report->language, report->level, property);
    return report->description.properties;
}

static const char *format_value(const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_INTEGER:
        return format_string("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    case JSON_TRUE:
        return "yes";
    case JSON_FALSE:
        return "no";
    case JSON_NULL:
        return "unknown";
    default:
        return json_string_value(value);
    }
}

/* Takes ownership of `value`. An array gives one line per item. The JSON key is `name` with
 * underscores for spaces. */
static void add_value(language_report *report, const char *name, json_t *value) {
    char *const key = format_string("%s", name);
    for (char *space; (space = strchr(key, ' '));) {
        *space = '_';
    }
    if (json_object_set_new(report->object, key, value)) {
        exit_with_error("out of memory");
    }
    if (has_option(report->cli, OPTION_JSON)) {
        return;
    }
    const bool is_array = json_is_array(value);
    for (size_t index = 0; index < (is_array ? json_array_size(value) : 1); index++) {
        emit_format(report->cli, "%s\t%s\n", name,
                    format_value(is_array ? json_array_get(value, index) : value));
    }
    flush_output(report->cli);
}

static void add_number(language_report *report, const char *name, uint64_t number) {
    add_value(report, name, number < INT64_MAX ? json_integer((json_int_t)number) : json_null());
}

static void report_grammar(language_report *report, const rc_grammar *grammar) {
    const rc_description *const description = &report->description;
    add_value(report, "kind", json_string("categorial grammar"));
    compute_property(report, RC_PROPERTY_LEXICON);
    add_number(report, "words", description->lexicon.word_count);
    add_number(report, "entries", grammar->entry_count);
    add_number(report, "types", grammar->type_count);
    add_number(report, "k", description->lexicon.valence);
    add_number(report, "order", description->lexicon.order);
    compute_property(report, RC_PROPERTY_USELESS_ENTRIES);
    add_number(report, "useless entries", description->useless_entries->entry_count);
    rc_text *text = nullptr;
    check_status(rc_grammar_write(report->cli->context, description->useless_entries, &text));
    json_t *const lines = json_array();
    for (const char *line = text->bytes; *line; line += strcspn(line, "\n") + 1) {
        if (*line != '%') {
            json_array_append_new(lines, json_stringn(line, strcspn(line, "\n")));
        }
    }
    add_value(report, "useless", lines);
}

static void report_automaton(language_report *report, const rc_automaton *automaton) {
    add_value(report, "kind", json_string("tree automaton"));
    add_number(report, "symbols", automaton->symbol_count);
    add_number(report, "states", automaton->state_count);
    add_number(report, "rules", automaton->rule_count);
    compute_property(report, RC_PROPERTY_USELESS_STATES);
    add_number(report, "useless states", report->description.useless_state_count);
    add_number(report, "useless rules", report->description.useless_rule_count);
}

static void report_form(language_report *report) {
    rc_language *const language = report->language;
    const rc_csg *const csg = rc_language_get_csg(language);
    const rc_cfg *const cfg = csg ? csg->skeleton : rc_language_get_cfg(language);
    if (rc_language_get_grammar(language)) {
        report_grammar(report, rc_language_get_grammar(language));
    } else if (cfg) {
        add_value(report, "kind",
                  json_string(csg ? "context-sensitive grammar" : "context-free grammar"));
        add_number(report, "nonterminals", cfg->nonterminal_count);
        add_number(report, "rules", cfg->production_count);
    } else if (rc_language_get_sample(language)) {
        add_value(report, "kind", json_string("sample"));
        add_number(report, "examples", rc_language_get_sample(language)->count);
    } else {
        report_automaton(report, get_automaton(language, rc_language_get_level(language)));
    }
    static const char *const LEVELS[] = {"f", "p", "string"};
    add_value(report, "level", json_string(LEVELS[report->level]));
}

static void report_extent(language_report *report, rc_extent extent) {
    const bool is_empty =
        extent.finite && !extent.longest &&
        !(report->level == RC_LEVEL_STRING && has_empty_string(report->cli, report->language));
    add_value(report, "empty", json_boolean(is_empty));
    add_value(report, "finite", json_boolean(extent.finite));
    if (extent.finite && extent.longest) {
        add_number(report, "longest", extent.longest);
    }
}

static void report_degree(language_report *report, const char *name, rc_degree degree) {
    add_value(report, name, degree.bounded ? json_integer(degree.value) : json_string("unbounded"));
    if (degree.witness) {
        add_value(report, format_string("%s witness", name),
                  expression_to_json(report->cli, degree.witness));
    }
}

static void report_properties(language_report *report) {
    const rc_description *const description = &report->description;
    report_form(report);
    if (compute_property(report, RC_PROPERTY_EXTENT)) {
        report_extent(report, description->extent);
    }
    if (compute_property(report, RC_PROPERTY_DEGREE)) {
        report_degree(report, "degree", description->degree);
    }
    if (compute_property(report, RC_PROPERTY_FUNCTOR_DEGREE)) {
        report_degree(report, "functor degree", description->functor_degree);
    }
    if (compute_property(report, RC_PROPERTY_CATEGORIAL)) {
        add_value(report, "categorial", json_boolean(description->categorial));
    }
    const rc_status status = TRY(compute_property(report, RC_PROPERTY_INDEX));
    if (status == RC_TOO_LARGE) {
        add_value(report, "index", json_null());
        print_note("No index: %s.", rc_context_error(report->cli->context)->message);
        return;
    }
    check_status(status);
    if (description->properties) {
        add_number(report, "index", description->index);
    }
}

static exit_status run_info(invocation *cli) {
    language_report report = {cli, read_language_operand(cli, 0), .object = nullptr};
    report.level = get_automaton_level(cli, report.language);
    report.object = json_object();
    const rc_status status = TRY(report_properties(&report));
    if (rc_budget_ended(status)) {
        print_note("The rest is unknown: %s.", rc_context_error(cli->context)->message);
        extend_limits(cli);
        if (report.level != RC_LEVEL_STRING) {
            add_value(&report, "index", json_null());
        }
    } else if (status != RC_OK) {
        json_decref(report.object);
        check_status(status);
    }
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_incref(report.object));
    }
    json_decref(report.object);
    return status == RC_OK ? EXIT_YES : EXIT_UNKNOWN;
}

const command info_command = {
    .name = "info",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Size, k, order, degrees, index, finiteness and useless entries",
    .example = "english.cg --level p",
    .options = OPTION_LIST(OPTION_LEVEL),
    .formats = TEXT_FORMATS,
    .run = run_info,
};
