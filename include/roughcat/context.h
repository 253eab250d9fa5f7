/* The context (ownership, errors and the budget), and the symbols, expressions and inputs that all
 * other headers use.
 *
 * Ownership. Every object that a function returns belongs to the context that created it.
 * rc_free releases one early and rc_context_free releases the rest. No function frees or changes
 * an operand that it takes as const, and a result never points into an operand unless its
 * function documents that.
 *
 * Errors. A function that can fail returns an rc_status. After any status but RC_OK its results
 * are unset, it has leaked nothing, rc_context_error describes the failure, and the context is
 * still usable.
 *
 * Threads. There is no global state. One thread uses a context at a time. */
#ifndef ROUGHCAT_CONTEXT_H
#define ROUGHCAT_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RC_VERSION "0.1.0"
#define RC_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define RC_BEGIN_DECLS extern "C" {
#define RC_END_DECLS }
#else
#define RC_BEGIN_DECLS
#define RC_END_DECLS
#endif

RC_BEGIN_DECLS

/* The null value of every kind of 32-bit id. */
#define RC_NONE UINT32_MAX

typedef enum rc_status {
    RC_OK,
    RC_BAD_INPUT,     /* malformed text; the error has its location */
    RC_BAD_ARGUMENT,  /* an argument is out of range, or does not fit the others */
    RC_SYSTEM_ERROR,  /* a failure of Graphviz, fonts or threads */
    RC_TOO_LARGE,     /* past a documented limit */
    RC_OUT_OF_MEMORY, /* the budget's limit or the system's memory is exhausted */
    RC_OUT_OF_TIME,
    RC_INTERRUPTED,
    RC_FILE_ERROR,      /* a file cannot be opened, read or written */
    RC_UNSUPPORTED,     /* undecidable or undefined for this kind of language, or at this level */
    RC_NOT_EXPRESSIBLE, /* the requested format or family of grammars cannot hold the result */
    RC_NO_HYPOTHESIS,   /* the request needs a hypothesis, and the class has none */
    RC_INTERNAL_ERROR,  /* a result failed the library's own verification */
} rc_status;

typedef struct rc_error {
    rc_status status;
    char message[1024];
    char file[1024];   /* empty when the error has no location */
    uint64_t line;     /* from 1; 0 when the error is about the whole file */
    uint64_t column;   /* in characters, from 1 */
    char excerpt[512]; /* the line, or the part of it around the column */
    uint32_t caret;    /* how many terminal cells of the excerpt come before the column */
} rc_error;

/* A zero member means no limit, no callback, or one thread. */
typedef struct rc_budget {
    double seconds; /* from the call of rc_context_set_budget */
    size_t bytes;
    unsigned threads;
    /* Called a few times a second during long work, on the caller's thread, with one short line. */
    void (*progress)(void *user, const char *line);
    void *user;
} rc_budget;

/* Bytes that the library wrote, followed by a NUL that the length does not count. */
typedef struct rc_text {
    const char *bytes;
    size_t length;
} rc_text;

typedef struct rc_context rc_context;

/* NULL when there is no memory. */
RC_API rc_context *rc_context_new(void);
RC_API void rc_context_free(rc_context *context);

/* Applies to all later calls, and clears an interrupt. */
RC_API void rc_context_set_budget(rc_context *context, const rc_budget *budget);

/* Stops long work with RC_INTERRUPTED until the budget is set again. Safe in a signal handler and
 * from another thread. */
RC_API void rc_context_interrupt(rc_context *context);

/* The last failure. */
RC_API const rc_error *rc_context_error(const rc_context *context);

/* Whether `status` is RC_OUT_OF_MEMORY, RC_OUT_OF_TIME or RC_INTERRUPTED: the request was valid,
 * and its answer is unknown. */
RC_API bool rc_budget_ended(rc_status status);

/* Releases an object that the library returned. NULL is ignored. */
RC_API void rc_free(const void *object);

/* ---- Ranked symbols, interned in the context. A word is a symbol of arity 0. One name with two
 * arities is two symbols. */

/* Dense, from 0 to rc_count_symbols - 1, in the order of first use. */
typedef uint32_t rc_symbol;

/* The symbols that every context starts with. */
enum {
    RC_FORWARD,  /* fa, binary: index 1, the functor is on the left */
    RC_BACKWARD, /* ba, binary: index 2, the functor is on the right */
    RC_PHRASE,   /* pa, binary: a node of a p-structure */
    RC_SENTENCE, /* S, of arity 0: the usual name of the principal type */
};

/* `name` is not normalised, whereas the readers convert names to Unicode NFC. */
RC_API rc_status rc_symbol_intern(rc_context *context, const char *name, uint32_t arity,
                                  rc_symbol *symbol);

RC_API uint32_t rc_count_symbols(const rc_context *context);
RC_API uint32_t rc_symbol_get_arity(const rc_context *context, rc_symbol symbol);

/* The string is valid until the context is freed. */
RC_API const char *rc_symbol_get_name(const rc_context *context, rc_symbol symbol);

/* ---- Expressions: f-structures, p-structures, strings, partial bracketings, and terms over any
 * ranked alphabet. All are arrays of nodes in postfix order, so a stack walks them without
 * recursion. */

/* How much structure is given or compared, from the finest to the coarsest. */
typedef enum rc_level {
    RC_LEVEL_F,
    RC_LEVEL_P,
    RC_LEVEL_STRING,
} rc_level;

/* A word has no parts. A bracket has two or more, and its symbol is RC_FORWARD or RC_BACKWARD for
 * its index, or RC_PHRASE for none; with more than two, the bracketing inside it is unknown. Any
 * other symbol heads a term, and has as many parts as its arity. */
typedef struct rc_node {
    rc_symbol symbol;
    uint32_t parts;
} rc_node;

typedef struct rc_expression {
    const rc_node *nodes; /* the root is last */
    uint32_t length;
    bool bare;     /* the root's brackets are not written, as in a string */
    bool negative; /* marked with a star */
    uint64_t line; /* in its file, or 0 */
    /* NULL, or for each word in order its semantic type (semantics.h), RC_NONE if it is unknown. */
    const rc_symbol *semantic_types;
} rc_expression;

/* Examples in the order of their file. */
typedef struct rc_sample {
    const rc_expression *examples;
    size_t count;
} rc_sample;

static inline bool rc_node_is_bracket(rc_node node) {
    return node.symbol <= RC_PHRASE;
}

/* The finest level at which the expression is one definite member of a language. Words and terms
 * are at RC_LEVEL_F, and a partial bracketing is at RC_LEVEL_STRING. */
RC_API rc_level rc_expression_get_level(const rc_expression *expression);

/* Whether a symbol other than a word or a bracket occurs. */
RC_API bool rc_expression_is_term(const rc_expression *expression);

/* The number of leaves. */
RC_API uint32_t rc_expression_count_words(const rc_expression *expression);

/* A copy without the structure that is finer than `level`: the indices, or the brackets too. */
RC_API rc_status rc_expression_project(rc_context *context, const rc_expression *expression,
                                       rc_level level, rc_expression **projection);

/* The coarsest level of the positive examples. */
RC_API rc_level rc_sample_get_level(const rc_sample *sample);

/* ---- Inputs and file formats. docs/formats.md describes each format. */

typedef enum rc_format {
    RC_FORMAT_UNKNOWN,
    RC_FORMAT_SAMPLE,
    RC_FORMAT_TXT,
    RC_FORMAT_TYPED,
    RC_FORMAT_CONLLU,
    RC_FORMAT_PTB,
    RC_FORMAT_AUTO,
    RC_FORMAT_CG,
    RC_FORMAT_LEX,
    RC_FORMAT_CFG,
    RC_FORMAT_CSG,
    RC_FORMAT_TIMBUK,
    RC_FORMAT_VTF,
    RC_FORMAT_TSV,
    RC_FORMAT_LATEX,
    RC_FORMAT_DOT,
    RC_FORMAT_SVG,
    RC_FORMAT_PNG,
    RC_FORMAT_PDF,
    RC_FORMAT_CSV,
} rc_format;

/* The column of CoNLL-U that gives the words. */
typedef enum rc_word_column {
    RC_WORDS_FORM,
    RC_WORDS_LEMMA,
    RC_WORDS_UPOS,
} rc_word_column;

#define RC_CORE_RELATIONS "nsubj,obj,iobj,csubj,ccomp,xcomp"

typedef struct rc_input {
    const char *path; /* "-" is standard input. With `text`, only a name for messages, or NULL */
    const char *text; /* if not NULL, read this and not the file */
    size_t length;    /* of the text; 0 means up to its NUL */
    rc_format format; /* if unknown: the path's extension decides, or else the first line */
    const char *encoding; /* a name that iconv knows; NULL for UTF-8 */
    bool lowercase;       /* convert words to lower case */
    rc_word_column words;
    const char *core; /* the relations of CoNLL-U that make arguments; NULL for RC_CORE_RELATIONS */
    /* If not NULL, called with one line for each kind of item that the reader skipped, such as
     * sentences with crossing arcs, and their number. */
    void (*notice)(void *user, const char *line);
    void *user;
    /* If not NULL, receives the format in which a language or expressions are read. */
    rc_format *recognized_format;
} rc_input;

/* By name or by extension without the dot, ignoring case; RC_FORMAT_UNKNOWN if there is none. */
RC_API rc_format rc_format_of_name(const char *name);

RC_API rc_format rc_format_of_path(const char *path);
RC_API const char *rc_format_get_name(rc_format format);

/* Whether `format` is DOT, SVG, PNG or PDF. */
RC_API bool rc_format_is_picture(rc_format format);

RC_END_DECLS

#endif
