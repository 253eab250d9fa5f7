/* A skeleton is a code: the words' types one after the other, each in prefix notation, and with a
 * mark before every type that another of the same word follows. Codes of one length are counted up
 * in lexicographic order. */
#include "learn/identification/enumerator.h"

#include "base/budget.h"
#include "grammar/lexicon.h"

#include <assert.h>

typedef enum code_token {
    ATOM,
    FORWARD,
    BACKWARD,
    ANOTHER_TYPE,
    TOKEN_LIMIT,
} code_token;

/* A token, and the state before it. */
typedef struct code_position {
    code_token token;
    uint32_t word;
    uint32_t types;     /* of the word, the current and the announced one included */
    uint32_t holes;     /* that the current type has left; 0 before its first token */
    uint32_t operators; /* tokens other than ATOM that are still to come */
    bool another;
} code_position;

static bool ends_word(code_position position) {
    return position.token == ATOM && position.holes <= 1 && !position.another;
}

static bool is_allowed(const enumerator *sequence, code_position position) {
    if (position.token == ATOM) {
        return !ends_word(position) || position.word + 1 < sequence->word_count ||
               !position.operators;
    }
    return position.operators &&
           (position.token != ANOTHER_TYPE ||
            (!position.holes && position.types < sequence->words[position.word].types));
}

static code_position get_next_position(code_position position) {
    if (ends_word(position)) {
        return (code_position){
            .word = position.word + 1, .types = 1, .operators = position.operators};
    }
    position.holes += !position.holes;
    position.operators -= position.token != ATOM;
    if (position.token == ANOTHER_TYPE) {
        position.types++;
        position.another = true;
    } else if (position.token != ATOM) {
        position.holes++;
    } else if (--position.holes == 0) {
        position.another = false;
    }
    position.token = ATOM;
    return position;
}

/* Appends the least allowed token from `position.token` on, or returns false. */
static bool append_token(enumerator *sequence, code_position position) {
    while (position.token < TOKEN_LIMIT && !is_allowed(sequence, position)) {
        position.token++;
    }
    if (position.token < TOKEN_LIMIT) {
        PUSH(sequence->pool, sequence->code, position);
    }
    return position.token < TOKEN_LIMIT;
}

/* Every allowed token can be completed to a code. */
static void complete_code(enumerator *sequence, code_position next) {
    for (; next.word < sequence->word_count; next = get_next_position(LAST(sequence->code))) {
        append_token(sequence, next);
    }
    memset(sequence->names.items, 0, sequence->names.count * sizeof *sequence->names.items);
}

void start_skeletons(enumerator *sequence, uint32_t atoms) {
    RESERVE(sequence->pool, sequence->names, atoms);
    sequence->names.count = atoms;
    sequence->code.count = 0;
    complete_code(sequence, (code_position){.types = 1, .operators = atoms - sequence->word_count});
}

bool advance_skeleton(enumerator *sequence) {
    while (sequence->code.count) {
        code_position position = POP(sequence->code);
        position.token++;
        if (append_token(sequence, position)) {
            complete_code(sequence, get_next_position(LAST(sequence->code)));
            return true;
        }
    }
    return false;
}

bool advance_naming(enumerator *sequence) {
    uint32_t *const names = sequence->names.items;
    uint32_t raised = RC_NONE;
    for (uint32_t index = 0, highest = 0; index < sequence->names.count; index++) {
        raised = names[index] <= highest ? index : raised;
        highest = names[index] > highest ? names[index] : highest;
    }
    if (raised != RC_NONE) {
        names[raised]++;
        memset(names + raised + 1, 0, (sequence->names.count - raised - 1) * sizeof *names);
    }
    return raised != RC_NONE;
}

rc_grammar *build_enumerated_grammar(const enumerator *sequence) {
    memory_pool *const pool = pool_new(pool_get_context(sequence->pool));
    budget_add_ticks(pool_get_context(pool), 256 * (size_t)sequence->code.count);
    lexicon words = lexicon_new(pool);
    id_array stack = {};
    for (uint32_t index = sequence->code.count, atom = sequence->names.count; index-- > 0;) {
        const code_token token = sequence->code.items[index].token;
        if (token == ATOM) {
            const uint32_t name = sequence->names.items[--atom];
            PUSH(pool, stack, name ? lexicon_intern_variable(&words, name) : words.principal);
        } else if (token != ANOTHER_TYPE) {
            assert(stack.count >= 2);
            const rc_type result = POP(stack);
            LAST(stack) = lexicon_intern_functor(
                &words, token == FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD, result, LAST(stack));
        }
    }
    for (uint32_t index = 0; index < sequence->code.count; index++) {
        if (!sequence->code.items[index].holes) {
            assert(stack.count);
            lexicon_add(&words, sequence->words[sequence->code.items[index].word].word, POP(stack));
        }
    }
    rc_grammar *const grammar = lexicon_finish(&words);
    pool_free(pool);
    return grammar;
}
