/* LA of a categorial space, by counterexample-guided refinement of the outer bound: while some
 * hypothesis misses a tree of the bound, the bound becomes its meet with that hypothesis.
 *
 * The question is divided by word. A word that is proved stays so, since the bound only shrinks.
 * So shards take disjoint words. Threads take the open words in rotation, each with its own solver
 * and its own copy of the bound, and publish the hypotheses that they find. */
#include "learn/version_space/lower/bounds.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/version_space/lower/frequency.h"
#include "learn/version_space/slots/head_query.h"
#include "learn/version_space/slots/instance_query.h"
#include "learn/version_space/slots/lemmas.h"
#include <assert.h>

/* A node of a lock-free stack. It lives in the lane that found the hypothesis. */
typedef struct published_hypothesis {
    const rc_grammar *grammar;
    const struct published_hypothesis *previous;
} published_hypothesis;

typedef enum word_status : uint8_t {
    WORD_OPEN,
    WORD_TAKEN, /* a lane is solving its goal */
    WORD_PROVED,
} word_status;

/* One thread's state. An object. */
typedef struct lane {
    slot_encoding *encoding;          /* made on first use */
    rc_automaton *outer;              /* null until it has narrowed the shared bound */
    const published_hypothesis *seen; /* `outer` is within this hypothesis and the previous ones */
    head_query *query;
    const rc_automaton *query_outer; /* the bound at the time when `query` was made */
} lane;

typedef struct miss_search {
    lower_bound_state *lower_bounds;
    const categorial_space *space;
    ARRAY(lane *) lanes;
    id_array words;                 /* of the shard */
    _Atomic(word_status) *statuses; /* as `words` */
    atomic_size_t ticket;           /* the next word is this one, modulo their number */
    _Atomic(const published_hypothesis *) published;
} miss_search;

/* The meet of `outer` with the grammar's language, as narrow_bound gives it. */
static rc_automaton *meet_with_grammar(rc_context *context, const rc_automaton *outer,
                                       const rc_grammar *grammar, rc_level level) {
    rc_language *const hypothesis = language_of_grammar(context, grammar);
    rc_automaton *const narrowed =
        narrow_bound(context, outer, language_get_automaton(hypothesis, level));
    rc_free(hypothesis);
    return narrowed;
}

static rc_automaton *meet_with_model(slot_encoding *encoding, const rc_automaton *outer,
                                     rc_level level) {
    decoded_model *const model = read_slot_model(encoding);
    rc_automaton *const narrowed =
        meet_with_grammar(get_context(encoding), outer, model->grammar, level);
    rc_free(model);
    return narrowed;
}

static slot_encoding *get_lane_encoding(const miss_search *search, lane *own_lane) {
    if (!own_lane->encoding) {
        slot_encoding *const encoding =
            slot_encoding_new(get_context(own_lane), search->space, false);
        pool_adopt(get_pool(own_lane), encoding);
        own_lane->encoding = encoding;
    }
    return own_lane->encoding;
}

static const rc_automaton *get_lane_outer(const miss_search *search, const lane *own_lane) {
    return own_lane->outer ? own_lane->outer : search->lower_bounds->outer;
}

/* Returns whether the hypothesis narrows the lane's bound. */
static bool narrow_lane(const miss_search *search, lane *own_lane, const rc_grammar *hypothesis) {
    rc_automaton *const narrowed = meet_with_grammar(
        get_context(own_lane), get_lane_outer(search, own_lane), hypothesis, RC_LEVEL_F);
    if (!narrowed) {
        return false;
    }
    pool_adopt(get_pool(own_lane), narrowed);
    if (own_lane->outer && own_lane->outer == own_lane->query_outer) {
        pool_adopt(get_pool(own_lane->query), own_lane->outer);
    } else {
        rc_free(own_lane->outer);
    }
    own_lane->outer = narrowed;
    return true;
}

static void import_hypotheses(miss_search *search, lane *own_lane) {
    const published_hypothesis *const newest = atomic_load(&search->published);
    for (const published_hypothesis *node = newest; node != own_lane->seen; node = node->previous) {
        narrow_lane(search, own_lane, node->grammar);
    }
    own_lane->seen = newest;
}

static void publish_hypothesis(miss_search *search, lane *own_lane, const rc_grammar *grammar) {
    published_hypothesis *const node = ALLOCATE(get_pool(own_lane), published_hypothesis, 1);
    pool_adopt(get_pool(own_lane), grammar);
    *node = (published_hypothesis){grammar, atomic_load(&search->published)};
    while (!atomic_compare_exchange_weak(&search->published, &node->previous, node)) {
    }
    own_lane->seen = node->previous == own_lane->seen ? node : own_lane->seen;
}

/* Returns whether the query was about an earlier bound than the lane's. */
static bool update_query(const miss_search *search, lane *own_lane) {
    const rc_automaton *const outer = get_lane_outer(search, own_lane);
    if (outer == own_lane->query_outer) {
        return false;
    }
    if (own_lane->query) {
        head_query_close(own_lane->query);
    }
    own_lane->query = head_query_new(get_lane_encoding(search, own_lane), outer);
    pool_adopt(get_pool(own_lane), own_lane->query);
    own_lane->query_outer = outer;
    return true;
}

/* Solves the word's goal until it is proved, or too hard, or a hypothesis narrows the bound. One
 * that does not narrow it shows that the query is outdated. */
static bool prove_word(miss_search *search, lane *own_lane, rc_symbol word,
                       uint64_t conflict_limit) {
    for (;;) {
        const literal goal = encode_head_failure(own_lane->query, word);
        const solver_answer answer =
            solver_solve(own_lane->encoding->solver, &goal, 1, conflict_limit);
        if (answer != ANSWER_YES) {
            return answer == ANSWER_NO;
        }
        decoded_model *const model = read_slot_model(own_lane->encoding);
        import_hypotheses(search, own_lane);
        const bool narrows = narrow_lane(search, own_lane, model->grammar);
        if (narrows) {
            publish_hypothesis(search, own_lane, model->grammar);
        }
        rc_free(model);
        if (narrows) {
            return false;
        }
        [[maybe_unused]] const bool was_outdated = update_query(search, own_lane);
        assert(was_outdated);
    }
}

/* Sets `ticket` to that of an open word, which it takes. Returns false if no word is open. */
static bool take_word(miss_search *search, size_t *ticket) {
    for (uint32_t index = 0; index < search->words.count; index++) {
        while (atomic_load(&search->statuses[index]) == WORD_OPEN) {
            word_status expected = WORD_OPEN;
            *ticket = atomic_fetch_add(&search->ticket, 1);
            if (atomic_compare_exchange_strong(&search->statuses[*ticket % search->words.count],
                                               &expected, WORD_TAKEN)) {
                return true;
            }
        }
    }
    return false;
}

/* A lane that gives a word back looks for one again, so no word stays open. Its query is renewed
 * once in each pass over the words, and a pass that leaves the bound alone doubles the limit. */
static void run_lane(rc_context *worker, [[maybe_unused]] unsigned thread, size_t item,
                     void *data) {
    miss_search *const search = data;
    lane *const own_lane = search->lanes.items[item];
    pool_lend(get_pool(own_lane), worker);
    uint64_t conflict_limit = search->lower_bounds->first_conflict_limit;
    size_t pass = SIZE_MAX;
    for (size_t ticket = 0; take_word(search, &ticket); pass = ticket / search->words.count) {
        const size_t index = ticket % search->words.count;
        import_hypotheses(search, own_lane);
        if (ticket / search->words.count != pass && !update_query(search, own_lane)) {
            conflict_limit = saturating_add(conflict_limit, conflict_limit);
        }
        report_progress(worker, "the outer bound has %u states",
                        own_lane->query_outer->state_count);
        const bool is_proved =
            prove_word(search, own_lane, search->words.items[index], conflict_limit);
        search->lower_bounds->is_proved_word[search->words.items[index]] = is_proved;
        atomic_store(&search->statuses[index], is_proved ? WORD_PROVED : WORD_OPEN);
    }
}

/* Makes the bound of a lane the shared one. A word is proved only for trees within all the
 * published hypotheses, so it prefers a lane that has imported them all. That matters if the budget
 * ends. */
static void adopt_lane_bound(miss_search *search, rc_status status) {
    const published_hypothesis *const newest = atomic_load(&search->published);
    lane *chosen = search->lanes.items[0];
    for (uint32_t index = 1; index < search->lanes.count && chosen->seen != newest; index++) {
        chosen = search->lanes.items[index];
    }
    if (status == RC_OK && chosen->seen != newest) {
        status = TRY(search->lower_bounds->context, import_hypotheses(search, chosen));
    }
    if (chosen->seen != newest) {
        search->lower_bounds->is_proved_word = nullptr;
    }
    replace_outer(search->lower_bounds, chosen->outer);
    check_status(search->lower_bounds->context, status);
}

static void search_by_heads(miss_search *search, const bool *is_selected) {
    lower_bound_state *const lower_bounds = search->lower_bounds;
    rc_context *const context = lower_bounds->context;
    /* The bound of a shard depends on which hypotheses are found, so a shard has one lane. */
    const unsigned lane_count =
        lower_bounds->options.shards > 1 ? 1 : parallel_count_threads(context, search->words.count);
    while (search->lanes.count < lane_count) {
        PUSH(get_scratch(context), search->lanes, NEW_OBJECT(context, lane));
    }
    search->statuses =
        pool_allocate(get_scratch(context), search->words.count, sizeof *search->statuses);
    bool *const is_proved = ALLOCATE(get_pool(lower_bounds), bool, rc_count_symbols(context));
    for (rc_symbol word = 0; word < rc_count_symbols(context); word++) {
        is_proved[word] = !is_selected[word];
    }
    lower_bounds->is_proved_word = is_proved;
    adopt_lane_bound(search, TRY(context, parallel_for(context, lane_count, run_lane, search)));
}

/* Refines one query until it narrows the bound, or for `round_count` rounds, which it decreases.
 * Returns whether the bound is proved. */
static bool run_instance_query(lower_bound_state *lower_bounds, slot_encoding *encoding,
                               const bool *is_selected, uint64_t *round_count) {
    instance_query *const query = instance_query_new(encoding, lower_bounds->outer, is_selected);
    const literal goal = get_instance_goal(query);
    rc_automaton *narrowed = nullptr;
    solver_answer answer = ANSWER_YES;
    for (; !narrowed && *round_count; --*round_count) {
        report_progress(lower_bounds->context, "the outer bound has %u states",
                        lower_bounds->outer->state_count);
        answer = solver_solve(encoding->solver, &goal, 1, UNLIMITED_CONFLICTS);
        if (answer == ANSWER_NO) {
            break;
        }
        narrowed = meet_with_model(encoding, lower_bounds->outer, lower_bounds->options.level);
        if (!narrowed) {
            refine_instance_query(query);
        }
    }
    instance_query_close(query);
    replace_outer(lower_bounds, narrowed);
    return answer == ANSWER_NO;
}

/* A query loses its instances when the bound narrows. Single trees are cheaper to ask about, and
 * suffice if LA is finite, so the two methods alternate with growing limits. */
static void search_by_instances(lower_bound_state *lower_bounds, slot_encoding *encoding,
                                const bool *is_selected) {
    for (uint64_t limit = FIRST_INSTANCE_ROUND_LIMIT;; limit *= 4) {
        for (uint64_t round_count = limit; round_count;) {
            if (run_instance_query(lower_bounds, encoding, is_selected, &round_count)) {
                return;
            }
        }
        if (classify_gaps(lower_bounds, limit)) {
            return;
        }
    }
}

/* The words of the shard, the most frequent first. Shards take the words in turn. */
static bool *select_words(miss_search *search, const corpus *text) {
    const lower_bound_state *const lower_bounds = search->lower_bounds;
    memory_pool *const temporary = get_scratch(lower_bounds->context);
    const uint32_t *const frequencies =
        count_word_frequencies(temporary, lower_bounds->space->sample);
    bool *const is_selected = ALLOCATE(temporary, bool, rc_count_symbols(lower_bounds->context));
    heap ranked = {};
    for (uint32_t index = 0; index < text->words.count; index++) {
        const rc_symbol word = text->words.items[index].symbol;
        heap_push(temporary, &ranked, ~frequencies[word], word);
    }
    for (uint32_t rank = 0; ranked.count; rank++) {
        const rc_symbol word = heap_pop(&ranked).id;
        is_selected[word] = !lower_bounds->options.shards ||
                            rank % lower_bounds->options.shards == lower_bounds->options.shard;
        if (is_selected[word]) {
            PUSH(temporary, search->words, word);
        }
    }
    return is_selected;
}

/* The head query needs few slots for each word. Where most words are rigid, their types are common
 * to all hypotheses, and a few instances over those prove the bound much sooner. */
static bool prefers_head_query(const slot_encoding *encoding) {
    uint32_t rigid_count = 0;
    for (uint32_t word = 0; word < encoding->corpus.words.count; word++) {
        if (encoding->words[word].slots.count > MAX_HEAD_SLOTS) {
            return false;
        }
        rigid_count += encoding->corpus.words.items[word].bound == 1;
    }
    return rigid_count <= encoding->corpus.words.count / 2;
}

void refine_by_miss_search(lower_bound_state *lower_bounds) {
    rc_context *const context = lower_bounds->context;
    categorial_space whole = *(const categorial_space *)lower_bounds->space;
    whole.hint = rc_language_get_grammar(lower_bounds->first);
    miss_search search = {.lower_bounds = lower_bounds, .space = reduce_by_lemmas(context, &whole)};
    pool_adopt(get_pool(lower_bounds), search.space);
    lower_bounds->lemmas = search.space->pattern;
    PUSH(get_scratch(context), search.lanes, NEW_OBJECT(context, lane));
    slot_encoding *const encoding = get_lane_encoding(&search, search.lanes.items[0]);
    /* After this the bound is minimal, and has only words with slots. */
    if (solver_solve(encoding->solver, nullptr, 0, UNLIMITED_CONFLICTS) != ANSWER_YES) {
        raise_error(context, RC_NO_HYPOTHESIS, "there is no hypothesis");
    }
    minimize_outer(lower_bounds);
    replace_outer(lower_bounds,
                  meet_with_model(encoding, lower_bounds->outer, lower_bounds->options.level));
    bool *const is_selected = select_words(&search, &encoding->corpus);
    if (lower_bounds->options.level == RC_LEVEL_F && prefers_head_query(encoding)) {
        search_by_heads(&search, is_selected);
    } else {
        search_by_instances(lower_bounds, encoding,
                            lower_bounds->options.shards > 1 ? is_selected : nullptr);
    }
}
