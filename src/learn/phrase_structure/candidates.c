/* Scores pairs of rules for the greedy learner. Two nonterminals are likely to be equal if they
 * occur in the same frames with similar frequencies. Each is compared only with the most frequent
 * few of each of its frames, which keeps a round linear in the number of rules. */
#include "learn/phrase_structure/candidates.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/hash.h"
#include "base/tuning.h"

#include <math.h>
#include <stdlib.h>

static int compare_by_descending_score(const void *first, const void *second) {
    const candidate *const left = first;
    const candidate *const right = second;
    if (left->score != right->score) {
        return left->score > right->score ? -1 : 1;
    }
    return left->rank < right->rank ? -1 : 1;
}

void rank_candidates(candidate_array *candidates, uint64_t *noise) {
    for (uint32_t index = 0; *noise && index < candidates->count; index++) {
        candidates->items[index].score *= 1 + random_below(noise, 1024) / 256.0;
    }
    if (candidates->count) {
        qsort(candidates->items, candidates->count, sizeof(candidate), compare_by_descending_score);
    }
}

/* A frame is a binary rule with a hole for one of its parts. */
typedef struct frame {
    const rule *frequent[GREEDY_FREQUENT_RULES];
} frame;

typedef struct frame_statistics {
    const rule_set *set;
    const pair_map *forbidden_pairs;
    candidate_array *candidates;
    memory_pool *scratch;
    const double *use_counts; /* of each nonterminal */
    pair_map frame_ids;
    ARRAY(frame) frames;
    pair_map pairs; /* of nonterminals: their candidate */
} frame_statistics;

static uint32_t get_part(const rule *binary, bool is_second) {
    return is_second ? binary->second : binary->first;
}

static double get_use_count(const frame_statistics *stats, const rule *binary, bool is_second) {
    return stats->use_counts[decode_symbol(get_part(binary, is_second)).id];
}

static frame *intern_frame(frame_statistics *stats, const rule *binary, bool is_second) {
    uint32_t *const id = map_get_or_insert(&stats->frame_ids, binary->head + is_second,
                                           get_part(binary, !is_second));
    if (*id == RC_NONE) {
        *id = stats->frames.count;
        PUSH(stats->scratch, stats->frames, (frame){});
    }
    return &stats->frames.items[*id];
}

static void insert_frequent_rule(frame_statistics *stats, const rule *binary, bool is_second) {
    const rule **const frequent = intern_frame(stats, binary, is_second)->frequent;
    for (uint32_t index = 0; binary && index < GREEDY_FREQUENT_RULES; index++) {
        if (!frequent[index] || get_use_count(stats, binary, is_second) >
                                    get_use_count(stats, frequent[index], is_second)) {
            const rule *const displaced = frequent[index];
            frequent[index] = binary;
            binary = displaced;
        }
    }
}

/* The score of two nonterminals is the share of their uses that are in the same frames. */
static void score_pairs(frame_statistics *stats, const rule *binary, bool is_second) {
    const rule *const *const frequent = intern_frame(stats, binary, is_second)->frequent;
    const double use_count = get_use_count(stats, binary, is_second);
    const uint32_t part = get_part(binary, is_second);
    for (uint32_t index = 0; index < GREEDY_FREQUENT_RULES && frequent[index] != binary; index++) {
        const rule *const other = frequent[index];
        const key_value parts = {part, get_part(other, is_second)};
        if (map_get(stats->forbidden_pairs, parts.key, parts.value) != RC_NONE) {
            continue;
        }
        uint32_t *const id = map_get_or_insert(&stats->pairs, parts.key, parts.value);
        if (*id == RC_NONE) {
            *id = stats->candidates->count;
            PUSH(stats->set->pool, *stats->candidates, (candidate){*binary, *other, parts, *id, 0});
        }
        const double share =
            fmin(binary->tag / use_count, other->tag / get_use_count(stats, other, is_second));
        stats->candidates->items[*id].score += share * use_count / (use_count + GREEDY_SMOOTHING);
    }
}

static void visit_frames(frame_statistics *stats,
                         void (*visit)(frame_statistics *, const rule *, bool)) {
    for (uint32_t index = 0; index < stats->set->rules.count; index++) {
        if (stats->set->rules.items[index].second != RC_NONE) {
            visit(stats, &stats->set->rules.items[index], false);
            visit(stats, &stats->set->rules.items[index], true);
        }
    }
}

void propose_by_evidence(const rule_set *set, const pair_map *forbidden_pairs,
                         candidate_array *candidates) {
    memory_pool *const scratch = pool_new(pool_get_context(set->pool));
    double *const use_counts = ALLOCATE(scratch, double, set->last_variable + 1);
    frame_statistics stats = {set,        forbidden_pairs,           candidates,           scratch,
                              use_counts, .frame_ids.pool = scratch, .pairs.pool = scratch};
    candidates->count = 0;
    budget_add_ticks(pool_get_context(scratch), 64 * (size_t)set->rules.count);
    for (uint32_t index = 0; index < set->rules.count; index++) {
        use_counts[decode_symbol(set->rules.items[index].head).id] += set->rules.items[index].tag;
    }
    visit_frames(&stats, insert_frequent_rule);
    visit_frames(&stats, score_pairs);
    pool_free(scratch);
}

void propose_by_rarity(const rule_set *set, bool is_sparse, candidate_array *candidates) {
    candidates->count = 0;
    const rule *const rules = set->rules.items;
    for (uint32_t index = 0; index < set->rules.count; index++) {
        const bool is_dense = !is_sparse && candidates->count < GREEDY_MAX_PAIRS;
        uint32_t remaining = rules[index].second == RC_NONE ? 0 : is_dense ? GREEDY_NEIGHBORS : 1;
        budget_add_ticks(pool_get_context(set->pool), 16 * (size_t)remaining);
        for (uint32_t earlier = index; remaining && earlier-- > 0;) {
            if (rules[earlier].second != RC_NONE) {
                const candidate pair = {rules[index],
                                        rules[earlier],
                                        {RC_NONE, RC_NONE},
                                        candidates->count,
                                        1.0 / (rules[index].tag + rules[earlier].tag)};
                PUSH(set->pool, *candidates, pair);
                remaining--;
            }
        }
    }
}
