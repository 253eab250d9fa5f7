/* Operations on languages. Their automata are combined, and the result of grammars is converted
 * back to a grammar. */
#include "language/operations.h"

#include "automata/automata.h"
#include "base/call.h"
#include "grammar/categorial/names.h"
#include "grammar/grammar.h"
#include "grammar/language.h"
#include "language/listed_strings.h"

/* NULL if the language has no categorial grammar, or it is too large. */
static rc_grammar *try_convert_to_grammar(rc_context *context, const rc_automaton *automaton) {
    const bool categorial = automaton_is_categorial(context, automaton);
    rc_grammar *grammar = nullptr;
    const rc_status status =
        categorial ? TRY(context, grammar = automaton_to_grammar(context, automaton)) : RC_OK;
    check_status(context, status == RC_TOO_LARGE ? RC_OK : status);
    return grammar;
}

/* The language owns the grammar, and only points to the automaton. */
static rc_language *create_result_language(rc_context *context, const rc_grammar *grammar,
                                           const rc_automaton *automaton) {
    if (!grammar) {
        return language_of_automaton(context, automaton);
    }
    rc_language *const language = language_of_grammar(context, grammar);
    pool_adopt(get_pool(language), grammar);
    return language;
}

/* Whether a rule has RC_PHRASE, or the alphabet has no other bracket. */
static bool is_unindexed(const rc_automaton *automaton) {
    bool is_declared[RC_PHRASE + 1] = {false};
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        if (automaton->alphabet[index] <= RC_PHRASE) {
            is_declared[automaton->alphabet[index]] = true;
        }
    }
    bool unindexed =
        is_declared[RC_PHRASE] && !is_declared[RC_FORWARD] && !is_declared[RC_BACKWARD];
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        unindexed |= automaton->rules[index].symbol == RC_PHRASE;
    }
    return unindexed;
}

rc_language *language_of_result(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    const rc_grammar *const grammar = try_convert_to_grammar(context, automaton);
    rc_language *const result = create_result_language(context, grammar, automaton);
    coarsen_language(result, is_unindexed(automaton) ? RC_LEVEL_P : RC_LEVEL_F);
    set_alphabet(result, automaton->alphabet, automaton->symbol_count);
    return keep_result(context, result);
}

static const rc_automaton *get_operand_automaton(const rc_calculation *task, size_t operand) {
    rc_language *const language = task->operands[operand];
    if (task->operation == RC_JOIN || task->operation > RC_COMPLEMENT ||
        !has_open_lines(language, task->level)) {
        return language_get_automaton(language, task->level);
    }
    /* The completions need phrases as wide as those that they are matched with. */
    uint32_t max_arity = 2;
    for (size_t other = 0; other < task->count; other++) {
        if (!has_open_lines(task->operands[other], task->level)) {
            const rc_automaton *const automaton =
                language_get_automaton(task->operands[other], task->level);
            const uint32_t arity = find_max_phrase_arity(get_context(language), automaton);
            max_arity = arity > max_arity ? arity : max_arity;
        }
    }
    return get_matching_automaton(language, task->level, max_arity);
}

static void check_operands(rc_context *context, const rc_calculation *task) {
    const size_t min_count = task->operation == RC_DIFF ? 2 : 1;
    if (task->count < min_count || (task->count > min_count && task->operation > RC_JOIN)) {
        raise_error(context, RC_BAD_ARGUMENT, "this operation does not take %zu operands",
                    task->count);
    }
}

static void check_strings(rc_context *context, const rc_calculation *task) {
    static const char *const REASONS[RC_REDUCE + 1] = {
        [RC_MEET] = "the meet of two such languages need not be context-free",
        [RC_DIFF] = "the difference of two such languages need not be context-free",
        [RC_COMPLEMENT] = "the complement of such a language need not be context-free",
        [RC_MINIMIZE] = "a canonical form would decide their equality, which is undecidable",
    };
    if (REASONS[task->operation]) {
        raise_error(context, RC_UNSUPPORTED,
                    "this cannot be done for languages of strings: %s. It can for their structures "
                    "(level f or p), and `member` tests given strings",
                    REASONS[task->operation]);
    }
    for (size_t index = 0; index < task->count; index++) {
        if (language_has_empty_string(task->operands[index])) {
            raise_error(context, RC_NOT_EXPRESSIBLE,
                        "operand %zu has the empty string, which the result could not hold; "
                        "level p leaves it out",
                        index + 1);
        }
    }
}

/* Redundant states multiply in a product, so the operands are reduced first. */
static rc_automaton *reduce_and_meet(rc_context *context, const rc_automaton *first,
                                     const rc_automaton *second) {
    SCOPE(context);
    return keep_result(context, automaton_meet(context, automaton_reduce(context, first),
                                               automaton_reduce(context, second)));
}

static rc_automaton *fold_operands(rc_context *context, const rc_calculation *task) {
    rc_automaton *result = automaton_trim(context, get_operand_automaton(task, 0));
    for (size_t index = 1; index < task->count; index++) {
        const rc_automaton *const previous = result;
        const rc_automaton *const next = get_operand_automaton(task, index);
        result = (task->operation == RC_MEET ? reduce_and_meet : automaton_join)(context, previous,
                                                                                 next);
        rc_free(previous);
    }
    return result;
}

static rc_automaton *minimize_result(rc_context *context, const rc_automaton *automaton) {
    rc_automaton *result = nullptr;
    const rc_status status = TRY(context, result = automaton_minimize(context, automaton));
    if (status == RC_TOO_LARGE) {
        raise_error(context, status, "%s; reduction by simulation (RC_REDUCE) needs none",
                    pool_copy_string(get_scratch(context), rc_context_error(context)->message));
    }
    check_status(context, status);
    return result;
}

static rc_automaton *compute_result_automaton(rc_context *context, const rc_calculation *task) {
    const rc_automaton *const first = get_operand_automaton(task, 0);
    switch (task->operation) {
    case RC_DIFF:
        return automaton_diff(context, first, get_operand_automaton(task, 1));
    case RC_COMPLEMENT:
        return automaton_complement(context, first);
    case RC_MINIMIZE:
        return minimize_result(context, first);
    case RC_REDUCE:
        return automaton_reduce(context, first);
    default:
        return fold_operands(context, task);
    }
}

/* Whether the meet or join of the operands `one` and `other` equals `one`. */
static bool absorbs_operand(rc_context *context, const rc_calculation *task, size_t one,
                            size_t other) {
    const bool meet = task->operation == RC_MEET;
    const rc_answer answer = automaton_decide_inclusion(
        context, get_operand_automaton(task, meet ? one : other),
        get_operand_automaton(task, meet ? other : one), RC_SHORT_WITNESS);
    rc_free(answer.witness);
    return answer.verdict == RC_YES;
}

/* Versions of one lexicon are often ordered by inclusion, and then the best grammar for their meet
 * or join is one of them. Of equal operands the first stays. */
static rc_calculation remove_absorbed_operands(rc_context *context, const rc_calculation *task) {
    rc_language **const kept = ALLOCATE(get_scratch(context), rc_language *, task->count);
    bool *const dropped = ALLOCATE(get_scratch(context), bool, task->count);
    for (size_t index = task->count; index-- > 0;) {
        for (size_t other = 0; other < task->count && !dropped[index]; other++) {
            dropped[index] =
                other != index && !dropped[other] && absorbs_operand(context, task, other, index);
        }
    }
    rc_calculation rest = {task->operation, kept, .level = task->level};
    for (size_t index = 0; index < task->count; index++) {
        if (!dropped[index]) {
            kept[rest.count++] = task->operands[index];
        }
    }
    return rest;
}

/* NULL unless every operand is a categorial grammar. */
static const rc_grammar **get_operand_grammars(rc_context *context, const rc_calculation *task) {
    const rc_grammar **const grammars =
        ALLOCATE(get_scratch(context), const rc_grammar *, task->count);
    for (size_t index = 0; index < task->count; index++) {
        grammars[index] = rc_language_get_grammar(task->operands[index]);
        if (!grammars[index]) {
            return nullptr;
        }
    }
    return grammars;
}

/* The same calculation at level f, whatever level the operands, which are grammars, state. */
static rc_calculation restore_indices(rc_context *context, const rc_calculation *task) {
    rc_language **const operands = ALLOCATE(get_scratch(context), rc_language *, task->count);
    for (size_t index = 0; index < task->count; index++) {
        operands[index] = task->operands[index];
        require_level(operands[index], task->level);
        if (rc_language_get_level(operands[index]) != RC_LEVEL_F) {
            operands[index] =
                language_of_grammar(context, rc_language_get_grammar(operands[index]));
        }
    }
    return (rc_calculation){task->operation, operands, task->count, RC_LEVEL_F, false};
}

/* Restores the symbols that no member uses, which a grammar omits. After a minimisation they are
 * in the canonical order of `automaton`. */
static void restore_alphabet(rc_context *context, rc_language *result, const rc_calculation *task,
                             const rc_automaton *automaton) {
    id_array symbols = {};
    if (automaton && task->operation == RC_MINIMIZE) {
        append_alphabet(get_scratch(context), &symbols, automaton);
    }
    for (size_t index = 0; index < task->count; index++) {
        append_alphabet(get_scratch(context), &symbols, get_operand_automaton(task, index));
    }
    set_alphabet(result, symbols.items, symbols.count);
}

static rc_language *combine_operands(rc_context *context, const rc_calculation *original) {
    rc_calculation task = *original;
    const rc_grammar **const models =
        task.as_automaton ? nullptr : get_operand_grammars(context, &task);
    if (models && task.operation <= RC_JOIN) {
        task = remove_absorbed_operands(context, &task);
    }
    if (models && task.operation <= RC_JOIN && task.count == 1) {
        rc_grammar *const trimmed =
            grammar_trim(context, rc_language_get_grammar(task.operands[0]));
        rc_language *const language = create_result_language(context, trimmed, nullptr);
        restore_alphabet(context, language, original, nullptr);
        return language;
    }
    /* These commute with dropping the indices, so the operands' own functors can stay. */
    rc_calculation finest = task;
    if (models && (task.operation == RC_JOIN || task.operation == RC_REDUCE)) {
        finest = restore_indices(context, &task);
    }
    const rc_automaton *automaton = compute_result_automaton(context, &finest);
    const rc_grammar *grammar = models ? try_convert_to_grammar(context, automaton) : nullptr;
    if (grammar && task.operation != RC_MINIMIZE) {
        grammar = name_atoms_after(context, grammar, models, original->count);
    }
    if (!grammar && finest.level != task.level) {
        automaton = compute_result_automaton(context, &task);
    }
    rc_language *const language = create_result_language(context, grammar, automaton);
    if (!grammar) {
        pool_adopt(get_pool(language), automaton);
    }
    restore_alphabet(context, language, original, automaton);
    return language;
}

rc_language *language_calculate(rc_context *context, const rc_calculation *task) {
    SCOPE(context);
    check_operands(context, task);
    if (is_sample_result(task)) {
        return keep_result(context, calculate_sample_result(context, task));
    }
    if (task->level == RC_LEVEL_STRING) {
        check_strings(context, task);
    }
    rc_language *const result = combine_operands(context, task);
    coarsen_language(result, task->level);
    return keep_result(context, result);
}
