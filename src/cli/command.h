/* The description of a command, and the state of one invocation.
 *
 * A command wraps library calls in check_status, rejects a request with exit_with_error, and
 * frees only what it allocates per item of a stream. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/options.h"
#include "cli/support.h"

typedef struct invocation {
    rc_context *context;
    const struct command *command;
    option_value *options; /* OPTION_LIMIT of them; read them with get_option */
    char **operands;
    int operand_count;
    struct destination *output;    /* output.c's; opened on first use */
    struct operand_inputs *inputs; /* input.c's */
    bool noted_format_loss;        /* output.c's */
} invocation;

typedef uint32_t format_set;

#define FORMAT_BIT(format) ((format_set)1 << (format))

enum : format_set {
    TEXT_FORMATS = FORMAT_BIT(RC_FORMAT_TXT) | FORMAT_BIT(RC_FORMAT_TSV),
    EXPRESSION_FORMATS =
        FORMAT_BIT(RC_FORMAT_SAMPLE) | FORMAT_BIT(RC_FORMAT_TXT) | FORMAT_BIT(RC_FORMAT_TYPED),
    PICTURE_FORMATS = FORMAT_BIT(RC_FORMAT_DOT) | FORMAT_BIT(RC_FORMAT_SVG) |
                      FORMAT_BIT(RC_FORMAT_PNG) | FORMAT_BIT(RC_FORMAT_PDF),
    TREE_FORMATS = PICTURE_FORMATS | FORMAT_BIT(RC_FORMAT_TXT) | FORMAT_BIT(RC_FORMAT_LATEX),
    GRAMMAR_FORMATS = FORMAT_BIT(RC_FORMAT_CG) | FORMAT_BIT(RC_FORMAT_LEX) |
                      FORMAT_BIT(RC_FORMAT_CFG) | FORMAT_BIT(RC_FORMAT_CSG),
    AUTOMATON_FORMATS = FORMAT_BIT(RC_FORMAT_TIMBUK) | FORMAT_BIT(RC_FORMAT_VTF),
    LANGUAGE_FORMATS = GRAMMAR_FORMATS | AUTOMATON_FORMATS | PICTURE_FORMATS,
    LANGUAGE_OR_SAMPLE_FORMATS = LANGUAGE_FORMATS | EXPRESSION_FORMATS | TREE_FORMATS,
};

/* Its options are rejected when all of its conditions hold. A zero condition always holds. */
typedef struct restriction {
    const option_id *options;
    option_id with;    /* this option is given */
    option_id without; /* this option is not given */
    bool (*holds)(const invocation *cli);
    const char *cause; /* completes "OPTION does not apply to COMMAND"; required with `holds` */
} restriction;

#define RESTRICTIONS(...) ((const restriction[]){__VA_ARGS__, {}})

typedef enum operand_layout {
    OPERANDS_UNIFORM,
    OPERANDS_CERTIFICATE_FIRST,
    OPERANDS_LANGUAGE_AND_FILE, /* a language, and a file of expressions */
    OPERANDS_LANGUAGE_AND_TEXT, /* a language, and the words of an expression, "-" or --file */
} operand_layout;

constexpr int UNLIMITED_OPERANDS = INT32_MAX;

typedef struct command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    int min_operands;
    int max_operands;
    const char *summary;
    const char *example;      /* the arguments after the command's name */
    const option_id *options; /* beyond the common ones */
    const restriction *restrictions;
    format_set formats; /* of the result */
    operand_layout layout;
    bool gives_verdict;    /* prints `unknown` when the budget ends */
    bool writes_directory; /* -o may name one */
    exit_status (*run)(invocation *cli);
} command;

#define OPTION_LIST(...) ((const option_id[]){__VA_ARGS__, END_OF_OPTIONS})

/* In the order of the help. Each is defined in commands/ as NAME_command. */
// clang-format off
#define COMMANDS(X) \
    X(learn) X(lower) X(upper) X(classify) X(boundary) X(telltale) X(converge) \
    X(include) X(equal) X(empty) X(check) X(compare) \
    X(meet) X(join) X(diff) X(complement) X(minimize) \
    X(member) X(parse) X(count) X(generate) X(info) X(convert) X(draw)
// clang-format on

#define DECLARE_COMMAND(name) extern const command name##_command;
COMMANDS(DECLARE_COMMAND)

/* Records that the option is read. */
static inline const option_value *get_option(const invocation *cli, option_id id) {
    cli->options[id].is_read = true;
    return &cli->options[id];
}

static inline bool has_option(const invocation *cli, option_id id) {
    return get_option(cli, id)->given;
}

/* The value of a numeric option or a choice that fits 32 bits. */
static inline uint32_t get_number_option(const invocation *cli, option_id id,
                                         uint32_t default_value) {
    return has_option(cli, id) ? (uint32_t)cli->options[id].number : default_value;
}

#endif
