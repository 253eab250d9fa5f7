/* Query by committee (Seung, Opper and Sompolinsky). There are too many hypotheses to count, so at
 * most 64 voters represent them, and a candidate's votes are one machine word.
 *
 * The first voters are a uniform sample of a bounded prefix of OUT(D). The others are witnesses:
 * hypotheses that contradict a unanimous vote. Questions are chosen greedily, by how many pairs of
 * voters they newly distinguish, members of OUT(D) first. */
#include "learn/version_space/boundary/committee.h"

#include "base/bits.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/core/space.h"

constexpr int COMMITTEE_SIZE = 64; /* the bits of `votes` */

typedef struct candidate {
    rc_expression expression;
    uint64_t votes;
    uint32_t vote_count; /* how many have voted */
} candidate;

/* A uniform sample of the expressions that were offered. */
typedef struct reservoir {
    rc_expression expressions[COMMITTEE_RESERVOIR_SIZE];
    uint64_t offered_count;
} reservoir;

struct committee {
    listing members;
    rc_context *context;
    memory_pool *pool;
    const rc_space *space;
    void *searcher;
    uint64_t seed;
    hypothesis_tester voters[COMMITTEE_SIZE];
    uint32_t voter_count;
    uint32_t listed_voter_count;
    uint32_t listed_count;
    hypothesis_tester first;
    /* Members of the first hypothesis are plausible and rare, so they have their own reservoir. */
    reservoir reservoirs[2];
    ARRAY(candidate) candidates; /* the shorter first */
};

static uint64_t get_low_mask(uint32_t count) {
    return count == 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* Reservoir sampling: the index for the item after `seen` others. It is kept if below `size`. */
static uint64_t draw_reservoir_index(committee *state, uint64_t seen, uint64_t size) {
    return seen < size ? seen : random_next(&state->seed) % (seen + 1);
}

static bool add_listed_voter(listing *members, rc_language *member) {
    committee *const state = (committee *)members;
    const uint64_t index =
        draw_reservoir_index(state, state->listed_count++, COMMITTEE_OUT_MEMBERS);
    if (index < COMMITTEE_OUT_MEMBERS) {
        rc_free(state->voters[index].language);
        pool_adopt(state->pool, member);
        state->voters[index] = (hypothesis_tester){.language = member};
        state->voter_count += index == state->voter_count;
    } else {
        rc_free(member);
    }
    return state->listed_count < COMMITTEE_MAX_LISTED;
}

static void list_members(committee *state) {
    SCOPE(state->context);
    budget_limit_ticks(state->context, COMMITTEE_LISTING_TICKS);
    state->space->methods->list(state->context, state->space, &state->members);
}

static void add_initial_voters(committee *state) {
    const rc_status status = TRY(state->context, list_members(state));
    check_status(state->context, status == RC_TOO_LARGE ? RC_OK : status);
    if (!state->voter_count) {
        state->voters[state->voter_count++] = state->first;
    }
    state->listed_voter_count = state->voter_count;
    state->searcher = state->space->methods->open(state->context, state->space);
    pool_adopt(state->pool, state->searcher);
}

committee *committee_new(memory_pool *pool, const rc_space *space, rc_language *first,
                         uint64_t seed) {
    committee *const state = ALLOCATE(pool, committee, 1);
    *state =
        (committee){{.take = add_listed_voter}, pool_get_context(pool), pool, space, .seed = seed,
                    .first.language = first};
    return state;
}

void committee_add_candidate(committee *state, const rc_expression *undecided) {
    reservoir *const sample =
        &state->reservoirs[!hypothesis_generates(state->space, &state->first, undecided)];
    const uint64_t index =
        draw_reservoir_index(state, sample->offered_count++, COMMITTEE_RESERVOIR_SIZE);
    if (index < COMMITTEE_RESERVOIR_SIZE) {
        rc_node *const old_nodes = index + 1 == sample->offered_count
                                       ? nullptr
                                       : (rc_node *)sample->expressions[index].nodes;
        rc_node *const nodes =
            pool_resize(state->pool, old_nodes, undecided->length, sizeof *nodes);
        sample->expressions[index] = *undecided;
        sample->expressions[index].nodes =
            memcpy(nodes, undecided->nodes, undecided->length * sizeof *nodes);
    }
}

static void collect_votes(committee *state, candidate *question) {
    for (; question->vote_count < state->voter_count; question->vote_count++) {
        const bool generates = hypothesis_generates(
            state->space, &state->voters[question->vote_count], &question->expression);
        question->votes |= (uint64_t)generates << question->vote_count;
    }
}

/* The two reservoirs alternate, so that both get witnesses. */
static void add_candidates(committee *state) {
    uint32_t witness_count = 0;
    for (uint32_t step = 0; step < 2 * COMMITTEE_RESERVOIR_SIZE; step++) {
        const reservoir *const sample = &state->reservoirs[step % 2];
        if (step / 2 >= sample->offered_count) {
            continue;
        }
        candidate question = {.expression = sample->expressions[step / 2]};
        collect_votes(state, &question);
        PUSH(state->pool, state->candidates, question);
        const bool unanimous =
            !question.votes || question.votes == get_low_mask(state->voter_count);
        if (unanimous && witness_count++ < COMMITTEE_WITNESSES_PER_LENGTH &&
            state->voter_count < COMMITTEE_SIZE) {
            question.expression.negative = question.votes != 0;
            rc_language *const witness = find_hypothesis(state->space, state->searcher,
                                                         &(rc_sample){&question.expression, 1});
            pool_adopt(state->pool, witness);
            state->voters[state->voter_count++] = (hypothesis_tester){.language = witness};
        }
    }
    state->reservoirs[0].offered_count = state->reservoirs[1].offered_count = 0;
}

/* equivalent[v] holds the voters that the chosen questions do not distinguish from voter v. */
static uint64_t score_votes(const committee *state, const uint64_t *equivalent, uint64_t votes) {
    uint64_t listed_pairs = 0;
    uint64_t pairs = 0;
    for (uint64_t remaining = votes; remaining; remaining &= remaining - 1) {
        const uint64_t others = equivalent[find_lowest_bit(remaining)] & ~votes;
        pairs += count_bits(others);
        if (find_lowest_bit(remaining) < state->listed_voter_count) {
            listed_pairs += count_bits(others & get_low_mask(state->listed_voter_count));
        }
    }
    const uint64_t evenness =
        (uint64_t)count_bits(votes) * (state->voter_count - count_bits(votes));
    return listed_pairs << 32 | pairs << 16 | evenness;
}

/* RC_NONE if all remaining candidates are unanimous. */
static uint32_t find_best_candidate(const committee *state, const uint64_t *equivalent,
                                    const bool *chosen) {
    uint32_t best = RC_NONE;
    uint64_t best_score = 0;
    budget_add_ticks(state->context, (size_t)state->candidates.count * COMMITTEE_SIZE);
    for (uint32_t index = 0; index < state->candidates.count; index++) {
        const uint64_t score =
            chosen[index] ? 0
                          : score_votes(state, equivalent, state->candidates.items[index].votes);
        best = score > best_score ? index : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

void committee_choose(committee *state, uint32_t max_questions, rc_boundary *boundary) {
    if (!state->reservoirs[0].offered_count && !state->reservoirs[1].offered_count) {
        return;
    }
    if (!state->searcher) {
        add_initial_voters(state);
    }
    add_candidates(state);
    for (uint32_t index = 0; index < state->candidates.count; index++) {
        collect_votes(state, &state->candidates.items[index]);
    }
    uint64_t equivalent[COMMITTEE_SIZE];
    for (uint32_t voter = 0; voter < COMMITTEE_SIZE; voter++) {
        equivalent[voter] = get_low_mask(state->voter_count);
    }
    bool *const chosen = ALLOCATE(state->pool, bool, state->candidates.count);
    ARRAY(rc_undecided_query) questions = {};
    for (uint32_t best; questions.count < max_questions &&
                        (best = find_best_candidate(state, equivalent, chosen)) != RC_NONE;) {
        candidate question = state->candidates.items[best];
        chosen[best] = true;
        for (uint32_t voter = 0; voter < COMMITTEE_SIZE; voter++) {
            equivalent[voter] &= (question.votes >> voter) & 1U ? question.votes : ~question.votes;
        }
        question.expression.nodes = pool_copy(get_pool(boundary), question.expression.nodes,
                                              question.expression.length, sizeof(rc_node));
        PUSH(get_pool(boundary), questions,
             (rc_undecided_query){question.expression, count_bits(question.votes)});
    }
    boundary->questions = questions.items;
    boundary->question_count = questions.count;
    boundary->committee_size = state->voter_count;
}
