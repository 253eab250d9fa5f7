/* The tokens of lambda terms, in the paper's notation and in NLTK's. */
#ifndef FORMATS_MEANINGS_TOKENS_H
#define FORMATS_MEANINGS_TOKENS_H

#include "base/text/source.h"
#include "grammar/semantics/lambda.h"

typedef enum logic_token_kind {
    LOGIC_END, /* of the line, or the colon before a declared type */
    LOGIC_NAME,
    LOGIC_OPERATOR,
    LOGIC_UNEQUAL,
    LOGIC_OPEN,
    LOGIC_CLOSE,
    LOGIC_COMMA,
    LOGIC_DOT,
} logic_token_kind;

typedef struct logic_token {
    logic_token_kind kind;
    lambda_kind operation; /* of an operator */
    const char *start;
    const char *end;
} logic_token;

/* The token after any white space. */
logic_token scan_logic(const source *in, const char *cursor);

/* A subscript is spelled _1 from here on, however it was written. */
lambda_name read_lambda_name(source *in, logic_token name);

/* Whether the name is one letter with perhaps a number, as variables are. */
bool is_variable_name(const char *name);

#endif
