/* The one table of options. It drives parsing, the checks of values, and the help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/support.h"

typedef enum value_kind {
    VALUE_NONE,     /* a flag */
    VALUE_TEXT,     /* this and the next two are rejected if repeated, except for the bounds */
    VALUE_INPUT,    /* the path of a file that is read */
    VALUE_OUTPUT,   /* the path of a file that is written */
    VALUE_CHOICE,   /* one of the words of its placeholder; `number` is which, from 0 */
    VALUE_FORMAT,   /* `number` is the rc_format */
    VALUE_NUMBER,   /* 0 or more, within 32 bits */
    VALUE_POSITIVE, /* 1 or more, within 32 bits */
    VALUE_WIDE,     /* 0 or more, within 64 bits */
    VALUE_SIZE,     /* bytes, with K, M, G or T */
    VALUE_SECONDS,
} value_kind;

/* id, long name, letter, kind of value, placeholder, help. Those up to HELP are common to all
 * commands. A command lists the others that it takes, and its restrictions say when they do not
 * apply. */
// clang-format off
#define OPTIONS(X) \
    X(OUTPUT, "output", 'o', OUTPUT, "FILE", "write to FILE, in the format that its extension names") \
    X(FROM, "from", 0, FORMAT, "FORMAT", "the format of the input, whatever its extension") \
    X(TO, "to", 0, FORMAT, "FORMAT", "the format of the output, whatever its extension") \
    X(JSON, "json", 0, NONE, "", "write the result as JSON") \
    X(TIMEOUT, "timeout", 0, SECONDS, "SECONDS", "stop after this long, with exit status 3") \
    X(MAX_MEMORY, "max-memory", 0, SIZE, "SIZE", "stop at this much memory, such as 500M or 2G") \
    X(THREADS, "threads", 'j', POSITIVE, "THREADS", "use at most this many threads (default: the available CPUs)") \
    X(ENCODING, "encoding", 0, TEXT, "NAME", "the encoding of all input files (default: UTF-8)") \
    X(LOWERCASE, "lowercase", 0, NONE, "", "read words in lower case") \
    X(WORDS, "words", 0, CHOICE, "form|lemma|upos", "the words of a treebank: its forms, lemmas or tags") \
    X(CORE, "core", 0, TEXT, "RELATIONS", "the CoNLL-U relations that make arguments, with commas") \
    X(HELP, "help", 'h', NONE, "", "show this help") \
    X(SEED, "seed", 0, WIDE, "N", "the seed of random choices (default: 0)") \
    X(LEVEL, "level", 0, CHOICE, "f|p|string", "f-structures, p-structures or strings (default: the finest)") \
    X(SMALLEST, "smallest", 0, NONE, "", "find a witness with the fewest words") \
    X(PROOF, "proof", 0, OUTPUT, "FILE", "write a certificate of the answer, for `check`") \
    X(REDUCE, "reduce", 0, NONE, "", "reduce by simulation, without determinising") \
    X(TRIM, "trim", 0, NONE, "", "drop the states or entries that no sentence uses") \
    X(DETERMINIZE, "determinize", 0, NONE, "", "make the automaton deterministic") \
    X(COUNT, "count", 0, NONE, "", "print only how many there are") \
    X(MAX, "max", 0, POSITIVE, "N", "show at most N: derivations, grammars, trees, or words in a box") \
    X(MAX_WORDS, "max-words", 0, POSITIVE, "N", "go up to N words") \
    X(RANDOM, "random", 0, NUMBER, "COUNT", "draw COUNT members, uniformly") \
    X(FILE, "file", 'f', INPUT, "FILE", "take the expressions from FILE") \
    X(SUMMARY, "summary", 0, NONE, "", "print only how much of the file is covered") \
    X(K, "k", 'k', POSITIVE, "N", "at most N types for a word (default: the least that fits)") \
    X(BOUND, "bound", 0, TEXT, "WORD=N", "at most N types for WORD; may be repeated") \
    X(BOUNDS, "bounds", 0, INPUT, "FILE", "bounds for words, as lines of WORD N") \
    X(MAX_ORDER, "max-order", 0, NUMBER, "N", "types of order at most N") \
    X(KNOWN, "known", 0, INPUT, "LEXICON", "words whose types are given") \
    X(FAMILY, "family", 0, CHOICE, "cg|cfg|csg", "categorial, context-free or context-sensitive") \
    X(RULES, "rules", 0, POSITIVE, "N", "at most N rules (default: the least that fits)") \
    X(MAX_CONTEXT, "max-context", 0, NUMBER, "N", "at most N symbols of context on each side") \
    X(EFFORT, "effort", 0, POSITIVE, "N", "how hard to try for a least bound or a minimal language") \
    X(GENERAL_FORM, "general-form", 0, NONE, "", "print GF(D), before any unification") \
    X(METHOD, "method", 0, CHOICE, "search|optimal|kapur-inclusion|kapur-membership|gold", "the learner") \
    X(MIN_EVIDENCE, "min-evidence", 0, NUMBER, "N", "for --method optimal, in per cent; 0 makes every merge (default: 1)") \
    X(MINIMAL, "minimal", 0, NONE, "", "a hypothesis whose language is minimal") \
    X(ALL, "all", 0, NONE, "", "all of OUT(D), up to renaming") \
    X(ONLINE, "online", 0, NONE, "", "learn an example at a time, and report each change of mind") \
    X(TRACE, "trace", 0, NONE, "", "print the unification steps, or the equations of typed sentences") \
    X(MEANINGS, "meanings", 0, INPUT, "FILE", "lambda terms for the words, as lines of WORD : TERM") \
    X(WHY, "why", 0, NONE, "", "give the evidence for each verdict") \
    X(INNER, "inner", 0, OUTPUT, "FILE", "write a proved subset of the result, even if the budget ends") \
    X(OUTER, "outer", 0, OUTPUT, "FILE", "write a proved superset of LA, even if the budget ends") \
    X(SHARD, "shard", 0, TEXT, "I/N", "do part I of N; `meet` combines the parts") \
    X(KINDS, "kinds", 0, TEXT, "LIST", "kinds of input, of f,p,types,string (default: all)") \
    X(TEXTS, "texts", 0, POSITIVE, "N", "how many random texts to draw") \
    X(EXAMPLES, "examples", 0, POSITIVE, "N", "the most examples that a text has")
// clang-format on

#define AS_OPTION_ID(id, ...) OPTION_##id,
typedef enum option_id {
    END_OF_OPTIONS,
    OPTIONS(AS_OPTION_ID) OPTION_LIMIT,
} option_id;

typedef struct option_spec {
    const char *name;
    const char *placeholder;
    const char *help;
    value_kind kind;
    char letter;
} option_spec;

extern const option_spec OPTION_SPECS[OPTION_LIMIT];

/* The dashes before an option's name. */
static inline const char *get_option_prefix(option_id id) {
    return OPTION_SPECS[id].name[1] ? "--" : "-";
}

/* Including the prefix. */
const char *get_option_name(option_id id);

typedef struct option_value {
    bool given;
    bool is_read; /* for the audit of applicability.h */
    uint64_t number;
    double seconds;
    const char *text; /* of the last occurrence; NULL if it was not given */
    ARRAY(const char *) texts;
} option_value;

/* Fills in `values`, moves the other arguments to the end, and returns the index of the first. */
int parse_options(int count, char **arguments, option_value *values);

#endif
