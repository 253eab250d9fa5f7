/* Converts an automaton to a categorial grammar (Buszkowski §2).
 *
 * An automaton's language has a finite index. So it is the f-language of a grammar exactly when
 * its functor degree is bounded, and the p-language of one exactly when its degree is. The
 * grammar is built from the functor paths (paths.c) of an automaton for the language. Which
 * automaton gives the fewest entries depends on the language, so several candidates are tried. */
#include "grammar/grammar.h"
#include "automata/automata.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "grammar/categorial/factor.h"
#include "grammar/categorial/paths.h"
#include "grammar/expression_write.h"
#include "grammar/lexicon.h"

#include <string.h>

typedef struct candidate {
    oriented_automaton source;
    uint64_t paths;
} candidate;

typedef ARRAY(candidate) candidate_array;

/* The first rule that is neither a word nor a bracket, or NULL. */
static const rc_rule *find_term_rule(const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        if (automaton->rules[index].arity && automaton->rules[index].symbol > RC_PHRASE) {
            return &automaton->rules[index];
        }
    }
    return nullptr;
}

static bool lacks_indices(const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        if (automaton->rules[index].symbol == RC_PHRASE) {
            return true;
        }
    }
    return false;
}

/* Trim, and with indices on all brackets or on none. */
static rc_automaton *normalize_automaton(rc_context *context, const rc_automaton *automaton) {
    return automaton_trim(context, lacks_indices(automaton) ? automaton_project(context, automaton)
                                                            : automaton);
}

static bool is_categorial(rc_context *context, const rc_automaton *normalized) {
    return !find_term_rule(normalized) &&
           measure_branches(get_scratch(context), normalized, FUNCTOR_CHILD).bounded.count ==
               normalized->state_count;
}

bool automaton_is_categorial(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    return is_categorial(context, normalize_automaton(context, automaton));
}

[[noreturn]] static void raise_not_categorial(rc_context *context, const rc_automaton *normalized) {
    const rc_rule *const term_rule = find_term_rule(normalized);
    if (term_rule) {
        raise_error(
            context, RC_NOT_EXPRESSIBLE,
            "this language has no categorial grammar: its trees hold `%s` of arity %u, and a "
            "grammar's hold only words and the binary fa, ba or pa",
            rc_symbol_get_name(context, term_rule->symbol), term_rule->arity);
    }
    const rc_degree_kind kind = lacks_indices(normalized) ? RC_DEGREE : RC_FUNCTOR_DEGREE;
    const rc_degree degree = automaton_compute_degree(context, normalized, kind);
    const rc_text *const example =
        degree.witness ? expression_write(context, degree.witness) : nullptr;
    raise_error(context, RC_NOT_EXPRESSIBLE,
                "this language has no categorial grammar: its %s is unbounded%s%s",
                kind == RC_DEGREE ? "degree" : "functor degree", example ? ", as in " : "",
                example ? example->bytes : "");
}

static void add_candidates(rc_context *context, const rc_automaton *automaton,
                           candidate_array *candidates) {
    const branch_rule last = lacks_indices(automaton) ? RARER_CHILD : FUNCTOR_CHILD;
    for (branch_rule choice = last; choice >= FUNCTOR_CHILD; choice--) {
        const oriented_automaton source = {
            automaton, measure_branches(get_scratch(context), automaton, choice)};
        PUSH(get_scratch(context), *candidates, (candidate){source, count_paths(context, &source)});
    }
}

static candidate_array list_candidates(rc_context *context, const rc_automaton *normalized) {
    candidate_array candidates = {};
    const rc_automaton *const reduced = automaton_reduce(context, normalized);
    add_candidates(context, reduced, &candidates);
    const factorings factored = factor_automaton(context, reduced);
    for (size_t index = 0; index < LENGTH(factored.automata); index++) {
        if (factored.automata[index]) {
            add_candidates(context, automaton_reduce(context, factored.automata[index]),
                           &candidates);
        }
    }
    return candidates;
}

/* A weighted sum of entries and atoms, so that types that grow with the lexicon are penalised. */
static uint64_t compute_grammar_size(rc_context *context, const rc_grammar *grammar) {
    const uint64_t *const atoms = count_type_atoms(get_scratch(context), grammar);
    uint64_t size = (uint64_t)CANDIDATE_ENTRY_WEIGHT * grammar->entry_count;
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        size = saturating_add(size, atoms[grammar->entries[index].type]);
    }
    return size;
}

static rc_grammar *build_smallest_grammar(rc_context *context, candidate_array candidates) {
    uint64_t min_paths = UINT64_MAX;
    for (uint32_t index = 0; index < candidates.count; index++) {
        min_paths =
            candidates.items[index].paths < min_paths ? candidates.items[index].paths : min_paths;
    }
    if (min_paths > RC_ENTRY_LIMIT) {
        raise_error(
            context, RC_TOO_LARGE,
            "this language has a categorial grammar, but the smallest found has over %d entries; "
            "its automaton can be written (RC_FORMAT_TIMBUK)",
            RC_ENTRY_LIMIT);
    }
    rc_grammar *best = nullptr;
    for (uint32_t index = 0; index < candidates.count; index++) {
        const candidate *const next = &candidates.items[index];
        if (next->paths <= RC_ENTRY_LIMIT && next->paths <= min_paths * CANDIDATE_MAX_PATH_RATIO) {
            rc_grammar *const grammar = build_path_grammar(context, &next->source);
            best = !best || compute_grammar_size(context, grammar) <
                                compute_grammar_size(context, best)
                       ? grammar
                       : best;
        }
    }
    return best;
}

/* The grammar's automaton, with indices only if the language has them. */
static rc_automaton *compile_at_same_level(rc_context *context, const rc_grammar *grammar,
                                           const rc_automaton *language) {
    rc_automaton *const automaton = grammar_to_automaton(context, grammar);
    return lacks_indices(language) ? automaton_project(context, automaton) : automaton;
}

/* Whether the grammar has every member of the language, at the language's level. */
static bool includes_language(rc_context *context, const rc_grammar *parts,
                              const rc_automaton *language) {
    SCOPE(context);
    const rc_automaton *const automaton = compile_at_same_level(context, parts, language);
    return automaton_decide_inclusion(context, language, automaton, RC_SHORT_WITNESS).verdict ==
           RC_YES;
}

/* Removes each entry that the others make redundant, if `grammar` is small. */
static rc_grammar *remove_redundant_entries(rc_context *context, rc_grammar *grammar,
                                            const rc_automaton *language) {
    if (grammar->entry_count > PRUNING_MAX_ENTRIES || grammar->type_count > PRUNING_MAX_TYPES) {
        return grammar;
    }
    const rc_automaton *const original = compile_at_same_level(context, grammar, language);
    rc_entry *const entries =
        pool_copy(get_scratch(context), grammar->entries, grammar->entry_count, sizeof *entries);
    rc_grammar remaining = {grammar->type_count, grammar->entry_count, grammar->types, entries};
    for (uint32_t index = grammar->entry_count; index-- > 0;) {
        const rc_entry removed = entries[index];
        const size_t tail_bytes = (--remaining.entry_count - index) * sizeof *entries;
        memmove(entries + index, entries + index + 1, tail_bytes);
        if (!includes_language(context, &remaining, original)) {
            memmove(entries + index + 1, entries + index, tail_bytes);
            entries[index] = removed;
            remaining.entry_count++;
        }
    }
    return grammar_trim(context, &remaining);
}

rc_grammar *automaton_to_grammar(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    const rc_automaton *const normalized = normalize_automaton(context, automaton);
    if (!is_categorial(context, normalized)) {
        raise_not_categorial(context, normalized);
    }
    rc_grammar *const grammar =
        build_smallest_grammar(context, list_candidates(context, normalized));
    return keep_result(context, remove_redundant_entries(context, grammar, normalized));
}
