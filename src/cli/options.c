/* Parses the options with getopt_long, and validates their values. */
#include "cli/options.h"

#include "cli/output.h"
#include "cli/suggest.h"
#include "cli/support.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#define AS_OPTION_SPEC(id, name, letter, kind, placeholder, help)                                  \
    [OPTION_##id] = {name, placeholder, help, VALUE_##kind, letter},

const option_spec OPTION_SPECS[OPTION_LIMIT] = {OPTIONS(AS_OPTION_SPEC)};

constexpr int FIRST_LONG_CODE = 256; /* getopt_long returns this plus the id */

const char *get_option_name(option_id id) {
    return format_string("%s%s", get_option_prefix(id), OPTION_SPECS[id].name);
}

static bool parse_choice(const char *choices, const char *text, uint64_t *number) {
    for (*number = 0;; ++*number) {
        const size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(text, choices, length) == 0) {
            return true;
        }
        if (!choices[length]) {
            return false;
        }
        choices += length + 1;
    }
}

static bool parse_number(const char *text, uint64_t min_value, uint64_t max_value,
                         uint64_t *number) {
    char *end = nullptr;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno && *number >= min_value &&
           *number <= max_value;
}

static bool parse_size(const char *text, uint64_t *bytes) {
    static const char UNITS[] = "KMGT";
    char *end = nullptr;
    double size = strtod(text, &end);
    const char *const unit = *end ? strchr(UNITS, toupper((unsigned char)*end)) : nullptr;
    if (unit) {
        size = ldexp(size, 10 * (int)(unit - UNITS + 1));
        end++;
    }
    const bool valid = size >= 1 && size < 0x1p62 &&
                       (!*end || strcasecmp(end, "B") == 0 || strcasecmp(end, "iB") == 0);
    *bytes = valid ? (uint64_t)size : 0;
    return valid;
}

static bool parse_seconds(const char *text, double *seconds) {
    char *end = nullptr;
    *seconds = strtod(text, &end);
    return *seconds > 0 && (!*end || strcmp(end, "s") == 0);
}

/* Returns nullptr if `text` is valid, and else a description of the expected value. */
static const char *parse_value(const option_spec *spec, const char *text, option_value *value) {
    switch (spec->kind) {
    case VALUE_CHOICE:
        return parse_choice(spec->placeholder, text, &value->number) ? nullptr : spec->placeholder;
    case VALUE_FORMAT:
        value->number = rc_format_of_name(text + (*text == '.'));
        return value->number ? nullptr : "a format, such as cg, timbuk, sample or svg";
    case VALUE_NUMBER:
        return parse_number(text, 0, RC_NONE - 1, &value->number) ? nullptr : "a whole number";
    case VALUE_POSITIVE:
        return parse_number(text, 1, RC_NONE - 1, &value->number) ? nullptr : "a number from 1 up";
    case VALUE_WIDE:
        return parse_number(text, 0, UINT64_MAX, &value->number) ? nullptr : "a whole number";
    case VALUE_SIZE:
        return parse_size(text, &value->number) ? nullptr : "a size, such as 500M or 2G";
    case VALUE_SECONDS:
        return parse_seconds(text, &value->seconds) ? nullptr : "a number of seconds above 0";
    default:
        return nullptr;
    }
}

static void set_option(option_id id, const char *text, option_value *value) {
    const option_spec *const spec = &OPTION_SPECS[id];
    value->given = true;
    if (spec->kind == VALUE_NONE) {
        return;
    }
    value->text = text;
    PUSH(value->texts, text);
    const char *const expected = parse_value(spec, text, value);
    if (expected) {
        exit_with_error("%s%s takes %s, not '%s'", get_option_prefix(id), spec->name, expected,
                        text);
    }
}

static option_id find_option_by_code(int code) {
    for (option_id id = END_OF_OPTIONS + 1; code && id < OPTION_LIMIT; id++) {
        if (code == OPTION_SPECS[id].letter || code == FIRST_LONG_CODE + (int)id) {
            return id;
        }
    }
    return END_OF_OPTIONS;
}

[[noreturn]] static void reject_option(const char *argument) {
    const option_id id = find_option_by_code(optopt);
    if (id) {
        const char *const placeholder = OPTION_SPECS[id].placeholder;
        exit_with_error("%s takes %s", argument, *placeholder ? placeholder : "no value");
    }
    if (optopt) {
        exit_with_error("unknown option -%c", optopt);
    }
    suggestion best = suggestion_new(argument + 2, strcspn(argument + 2, "="));
    for (option_id other = END_OF_OPTIONS + 1; other < OPTION_LIMIT; other++) {
        suggestion_add_candidate(&best, OPTION_SPECS[other].name);
    }
    exit_with_error("unknown option %s%s%s%s", argument, best.name ? "; did you mean --" : "",
                    best.name ? best.name : "", best.name ? "?" : "");
}

int parse_options(int count, char **arguments, option_value *values) {
    struct option long_options[OPTION_LIMIT] = {{}};
    char letters[2 * OPTION_LIMIT] = ":";
    size_t length = 1;
    for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
        const option_spec *const spec = &OPTION_SPECS[id];
        const int has_value = spec->kind == VALUE_NONE ? no_argument : required_argument;
        long_options[id - 1] =
            (struct option){spec->name, has_value, nullptr, FIRST_LONG_CODE + (int)id};
        if (spec->letter) {
            letters[length++] = spec->letter;
        }
        if (spec->letter && has_value) {
            letters[length++] = ':';
        }
    }
    for (int code; (code = getopt_long(count, arguments, letters, long_options, nullptr)) != -1;) {
        const option_id id = find_option_by_code(code);
        if (!id) {
            reject_option(arguments[optind - 1]);
        }
        set_option(id, optarg, &values[id]);
    }
    return optind;
}
