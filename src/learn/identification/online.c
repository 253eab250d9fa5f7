/* The learning function (phi1), (phi2) of Buszkowski §4, with negative examples as in §5.
 *
 * While the class is that of the rigid grammars and the positive examples are f-structures, the
 * hypothesis is RG(D), which grows in place and is written out only when it is needed. Since every
 * rigid hypothesis has at least its language, a negative example can only refute all of them.
 * From the first example that ends this, each mind change is a search for psi(D). */
#include "learn/identification/online.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/core/space.h"
#include "learn/identification/negative_watches.h"
#include "learn/learn.h"
#include "learn/rigid/learner.h"
#include "learn/version_space/version_space.h"

#include <assert.h>

/* An object: a hypothesis, and what it points to. */
typedef struct conjecture {
    rc_space *space;
    hypothesis_tester hypothesis;
    bool minimal;
} conjecture;

struct rc_online {
    rc_context *context;
    rc_class grammars;
    uint32_t effort;
    bool raises_k;
    rigid_learner *rigid;       /* or NULL, once RG(D) is no longer the hypothesis */
    archive history;            /* while `rigid` is set: the examples that a search would need */
    negative_watches negatives; /* likewise */
    example_set *seen;          /* afterwards: all examples */
    size_t accepted_count;      /* how many examples of `history` RG(D) fits */
    bool typed;
    bool updating;       /* RG(D) is being changed, so after a failure it is lost */
    conjecture *current; /* NULL if RG(D) has changed since it was written out */
};

rc_online *online_new(rc_context *context, const rc_class *grammars, uint32_t effort) {
    SCOPE(context);
    rc_online *const learner = NEW_OBJECT(context, rc_online);
    memory_pool *const pool = get_pool(learner);
    *learner = (rc_online){context,
                           *grammars,
                           effort,
                           !grammars->k,
                           .history.packed.pool = pool,
                           .seen = example_set_new(pool)};
    learner->grammars.k += learner->raises_k;
    if (learner->grammars.k == 1 && !grammars->bound_count && !grammars->limits_order &&
        !grammars->known && !grammars->meanings) {
        learner->rigid = rigid_new(context);
        pool_adopt(get_pool(learner), learner->rigid);
        learner->negatives =
            (negative_watches){learner->rigid, .all = example_set_new(get_pool(learner->rigid))};
    }
    return keep_result(context, learner);
}

static void replace_conjecture(rc_online *learner, conjecture *next) {
    if (next) {
        pool_adopt(get_pool(learner), next);
    }
    rc_free(learner->current);
    learner->current = next;
}

/* The result adopts `holder`, an object that holds the grammar. */
static conjecture *conjecture_new(const rc_online *learner, const rc_grammar *grammar,
                                  const void *holder) {
    rc_context *const context = learner->context;
    conjecture *const result = NEW_OBJECT(context, conjecture);
    result->hypothesis.language = language_of_grammar(context, grammar);
    result->space = space_new(context, &learner->seen->sample, &learner->grammars, grammar);
    pool_adopt(get_pool(result), holder);
    pool_adopt(get_pool(result), result->hypothesis.language);
    pool_adopt(get_pool(result), result->space);
    return result;
}

static conjecture *get_conjecture(rc_online *learner) {
    rc_grammar *const grammar =
        !learner->current && learner->rigid ? rigid_get_grammar(learner->rigid) : nullptr;
    if (grammar) {
        replace_conjecture(learner, conjecture_new(learner, grammar, grammar));
        learner->current->minimal = true;
    }
    return learner->current;
}

bool online_generates(rc_online *learner, const rc_expression *expression) {
    conjecture *const current = get_conjecture(learner);
    return hypothesis_generates(current->space, &current->hypothesis, expression);
}

/* ---- RG(D) ---- */

/* An example that RG(D) generates constrains no rigid grammar, but may constrain others. */
static void archive_example(rc_online *learner, const rc_expression *example, bool informative) {
    if (informative || learner->raises_k) {
        archive_add(&learner->history, example);
        archive_spill(&learner->history);
    }
}

/* Returns whether RG(D) is still a hypothesis. */
static bool update_rigid_grammar(rc_online *learner, const rc_expression *example, bool *changed) {
    unifier *const types = &learner->rigid->types;
    const unifier_mark before = unifier_get_mark(types);
    learner->updating = true;
    *changed = !example->negative && rigid_add_structure(learner->rigid, example);
    archive_example(learner, example, *changed || example->negative);
    bool fits = !example->negative || add_negative_watch(&learner->negatives, example);
    if (*changed) {
        replace_conjecture(learner, nullptr);
        /* After very many merges, rigid_add_structure has emptied the trail that would show it. */
        const bool specialized = learner->negatives.open.count &&
                                 (!types->trail.count || unifier_has_specialized(types, before));
        fits = rigid_grammar_exists(learner->rigid) &&
               check_negative_watches(&learner->negatives, specialized);
    }
    learner->updating = false;
    return fits;
}

static void restore_example(void *seen, const rc_expression *example) {
    add_example(seen, example);
}

static void drop_rigid_learner(rc_online *learner) {
    rc_free(learner->rigid);
    learner->rigid = nullptr;
    archive_visit(&learner->history, restore_example, learner->seen);
}

/* ---- psi(D) ---- */

static bool store_minimal(void *user, rc_language *member) {
    conjecture *const next = user;
    pool_adopt(get_pool(next), member);
    next->hypothesis.language = member;
    return false;
}

static void minimize_language(const rc_online *learner, conjecture *next) {
    rc_context *const context = learner->context;
    const rc_level level = rc_sample_get_level(&learner->seen->sample);
    const bool limited = learner->effort || level == RC_LEVEL_STRING;
    const int64_t effort = learner->effort ? learner->effort : ONLINE_STRING_EFFORT;
    budget_limit_ticks(context, limited ? effort * TICKS_PER_EFFORT : 0);
    const rc_status status =
        TRY(context, next->minimal = space_list_minimal(context, next->space, level, RC_ONE_MINIMAL,
                                                        store_minimal, next));
    budget_limit_ticks(context, 0);
    check_status(context, limited && status == RC_TOO_LARGE ? RC_OK : status);
}

static rc_learned *learn_with_k(const rc_online *learner, uint32_t k) {
    rc_class grammars = learner->grammars;
    grammars.k = k;
    rc_learned *const learned =
        learn_hypothesis(learner->context, &learner->seen->sample, &grammars, nullptr);
    check_status(learner->context, learned->stopped);
    return learned;
}

/* Returns the conflict if there is no hypothesis. */
static const rc_conflict *revise_conjecture(rc_online *learner) {
    rc_learned *learned = learn_with_k(learner, learner->grammars.k);
    if (!learned->grammar && learner->raises_k) {
        learned = learn_with_k(learner, 0);
        for (bool raising = learned->grammar; raising; raising = !learned->grammar) {
            learned = learn_with_k(learner, ++learner->grammars.k);
        }
    }
    if (!learned->grammar) {
        pool_adopt(get_pool(learner), learned);
        return learned->conflict;
    }
    conjecture *const next = conjecture_new(learner, learned->grammar, learned);
    minimize_language(learner, next);
    replace_conjecture(learner, next);
    return nullptr;
}

rc_online_update online_add(rc_online *learner, const rc_expression *example) {
    SCOPE(learner->context);
    budget_add_ticks(learner->context, example->length);
    rc_online_update update = {.minimal = true, .k = 1};
    const bool structure = is_rigid_input(example);
    const bool typed = rc_sample_is_typed(&(rc_sample){example, 1});
    if (!structure) {
        reject_terms(learner->context, &(rc_sample){example, 1});
    }
    if (learner->rigid && (typed || (!structure && !example->negative))) {
        get_conjecture(learner); /* RG(D) stays if it generates the example */
    } else if (learner->rigid && update_rigid_grammar(learner, example, &update.changed)) {
        update.entries = learner->rigid->words.count;
        learner->accepted_count = learner->history.example_count;
        return update;
    }
    if (learner->rigid) {
        drop_rigid_learner(learner);
    }
    add_example(learner->seen, example);
    /* A hypothesis that was found without semantic types cannot be tested on them. */
    update.changed = !learner->current || typed > learner->typed ||
                     online_generates(learner, example) == example->negative;
    learner->typed |= typed;
    update.conflict = update.changed ? revise_conjecture(learner) : nullptr;
    update.examples = &learner->seen->sample;
    update.k = learner->grammars.k;
    if (!update.conflict) {
        assert(learner->current);
        update.minimal = learner->current->minimal;
        update.entries =
            rc_language_get_grammar(learner->current->hypothesis.language)->entry_count;
    }
    return update;
}

/* RG(D) grows in place, so a failure during a change destroys it. This rebuilds the last one. */
static const rc_grammar *rebuild_rigid_grammar(rc_online *learner) {
    const rc_sample *const examples = archive_build_sample(&learner->history);
    rigid_learner *const rigid = rigid_new(learner->context);
    for (size_t index = 0; index < learner->accepted_count; index++) {
        if (is_rigid_input(&examples->examples[index])) {
            rigid_add_structure(rigid, &examples->examples[index]);
        }
    }
    const rc_grammar *const grammar = rigid_get_grammar(rigid);
    pool_adopt(get_pool(learner), grammar);
    return grammar;
}

const rc_grammar *online_get_grammar(rc_online *learner) {
    SCOPE(learner->context);
    const conjecture *const current = learner->updating ? nullptr : get_conjecture(learner);
    if (current) {
        return rc_language_get_grammar(current->hypothesis.language);
    }
    return learner->accepted_count ? rebuild_rigid_grammar(learner) : nullptr;
}
