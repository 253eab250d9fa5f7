/* Equality atoms and label tests over the term graph, with theory propagation.
 *
 * The algorithm is congruence closure with a signature table and parent lists (Downey, Sethi and
 * Tarjan), in which atoms are parents too. Pairs with equal signatures are merged. Atoms with equal
 * signatures form a ring and share one value, which propagates disequalities between classes. */
#include "solver/state.h"

#include "base/budget.h"

static signature get_signature(const term_graph *terms, signature operands) {
    const term left = terms_get_root(terms, operands.left);
    const term right = operands.right == RC_NONE ? RC_NONE : terms_get_root(terms, operands.right);
    return operands.label == RC_NONE && left > right ? (signature){RC_NONE, right, left}
                                                     : (signature){operands.label, left, right};
}

static uint32_t *get_bucket(const equality_theory *theory, signature key) {
    const uint64_t hash = hash_step(key.label, (uint64_t)key.left << 32 | key.right);
    return &theory->buckets.items[(hash >> 32) & (theory->buckets.count - 1)];
}

static uint32_t find_parent(const equality_theory *theory, signature key) {
    for (uint32_t index = *get_bucket(theory, key); index != RC_NONE;) {
        const signature_entry *const entry = &theory->signatures.items[index];
        if (entry->key.left == key.left && entry->key.right == key.right &&
            entry->key.label == key.label) {
            return entry->parent;
        }
        index = entry->next;
    }
    return RC_NONE;
}

static void link_signature(equality_theory *theory, uint32_t index) {
    signature_entry *const entry = &theory->signatures.items[index];
    uint32_t *const bucket = get_bucket(theory, entry->key);
    entry->next = *bucket;
    *bucket = index;
}

/* The entries are a stack. One whose key is no longer a root is unreachable until backtracking
 * makes it valid again, so only the newest entry is ever removed. */
static void insert_signature(cdcl_solver *solver, signature key, uint32_t parent) {
    equality_theory *const theory = &solver->equality;
    PUSH(solver->pool, theory->signatures, (signature_entry){key, parent, RC_NONE});
    uint32_t unlinked = theory->signatures.count - 1;
    if (theory->signatures.count > theory->buckets.count / 2) {
        const uint32_t last = 4 * theory->buckets.count - 1;
        theory->buckets.count = unlinked = 0;
        EXTEND_TO(solver->pool, theory->buckets, last, RC_NONE);
    }
    while (unlinked < theory->signatures.count) {
        link_signature(theory, unlinked++);
    }
}

void solver_enable_equality(cdcl_solver *solver) {
    solver->equality.enabled = true;
    PUSH(solver->pool, solver->equality.buckets, RC_NONE);
}

static void add_parent(cdcl_solver *solver, signature operands, uint32_t subject, bool is_pair) {
    equality_theory *const theory = &solver->equality;
    const uint32_t id = theory->parents.count;
    const signature key = get_signature(&solver->terms, operands);
    PUSH(solver->pool, theory->parents, (parent_node){key, subject, id, .is_pair = is_pair});
    insert_signature(solver, key, id);
    const term roots[] = {key.left, key.right};
    for (size_t side = 0; side < LENGTH(roots) && roots[side] != RC_NONE; side++) {
        EXTEND_TO(solver->pool, theory->parents_of, roots[side], (id_array){});
        PUSH(solver->pool, theory->parents_of.items[roots[side]], id);
        solver->terms.nodes.items[roots[side]].size++;
    }
    if (!is_pair) {
        get_variable(solver, subject)->atom = id;
    }
}

term intern_pair(cdcl_solver *solver, signature shape) {
    backtrack(solver, 0);
    const uint32_t parent = find_parent(&solver->equality, get_signature(&solver->terms, shape));
    if (parent != RC_NONE) {
        return solver->equality.parents.items[parent].subject;
    }
    const term pair = terms_add(&solver->terms, shape);
    add_parent(solver, shape, pair, true);
    return pair;
}

/* The value of an atom as far as the classes and their labels decide it, or RC_NONE. */
static literal evaluate_atom(const term_graph *terms, signature key) {
    const term_shape left = terms_get_shape(terms, key.left);
    if (key.right == RC_NONE) {
        const bool matches = left.label == key.label && left.left != RC_NONE;
        return left.label == RC_NONE ? RC_NONE : matches ? TRUE_LITERAL : FALSE_LITERAL;
    }
    if (key.left == key.right) {
        return TRUE_LITERAL;
    }
    const term_shape right = terms_get_shape(terms, key.right);
    const bool clashes =
        left.label != RC_NONE && right.label != RC_NONE &&
        (left.label != right.label || left.left == RC_NONE || right.left == RC_NONE);
    return clashes ? FALSE_LITERAL : RC_NONE;
}

/* An inconsistent solver has stopped propagating, so its atoms and its classes may disagree. */
static literal intern_atom(cdcl_solver *solver, signature operands) {
    backtrack(solver, 0);
    if (solver->inconsistent) {
        return FALSE_LITERAL;
    }
    const signature key = get_signature(&solver->terms, operands);
    const literal value = evaluate_atom(&solver->terms, key);
    if (value != RC_NONE) {
        return value;
    }
    const uint32_t parent = find_parent(&solver->equality, key);
    if (parent != RC_NONE) {
        return solver_simplify_literal(solver, solver->equality.parents.items[parent].subject);
    }
    const literal atom = solver_add_auxiliary(solver);
    add_parent(solver, key, atom, false);
    return atom;
}

literal solver_add_equality(cdcl_solver *solver, term first, term second) {
    return intern_atom(solver, (signature){RC_NONE, first, second});
}

literal solver_add_label_test(cdcl_solver *solver, term tested, uint32_t label) {
    return intern_atom(solver, (signature){label, tested, RC_NONE});
}

/* Appends the false literals of the clause that justifies an implication. */
static void append_explanation(cdcl_solver *solver, implication justification, id_array *literals) {
    term_graph *const terms = &solver->terms;
    explanation_start(terms);
    explain_merged(terms, justification.first.first, justification.first.second);
    explain_merged(terms, justification.second.first, justification.second.second);
    PUSH(solver->pool, *literals, negate_literal(justification.premise));
    for (uint32_t index = 0; index < terms->explanation_guards.count; index++) {
        PUSH(solver->pool, *literals, negate_literal(terms->explanation_guards.items[index]));
    }
}

void explain_atom(cdcl_solver *solver, uint32_t atom, id_array *literals) {
    append_explanation(solver, solver->equality.parents.items[atom].reason, literals);
}

/* Returns false on a conflict. */
static bool imply_atom(cdcl_solver *solver, uint32_t atom, literal implied,
                       implication justification) {
    if (is_false(solver, implied)) {
        solver->conflict.count = 0;
        PUSH(solver->pool, solver->conflict, implied);
        append_explanation(solver, justification, &solver->conflict);
        return false;
    }
    solver->equality.parents.items[atom].reason = justification;
    assign_literal(solver, implied, solver->levels.count, (reason){THEORY_REASON, RC_NONE});
    return true;
}

/* Assigns every atom of the ring the value that its classes decide, if they decide one. */
static bool propagate_classes(cdcl_solver *solver, uint32_t first, signature key) {
    const term_graph *const terms = &solver->terms;
    const literal value = evaluate_atom(terms, key);
    for (uint32_t id = first; value != RC_NONE;) {
        const parent_node *const atom = &solver->equality.parents.items[id];
        const literal implied =
            value == TRUE_LITERAL ? atom->subject : negate_literal(atom->subject);
        if (!is_true(solver, implied)) {
            const term left = atom->operands.left;
            const term right = key.right == RC_NONE ? left : atom->operands.right;
            const implication justification =
                key.left == key.right ? (implication){TRUE_LITERAL, {left, right}, {left, left}}
                                      : (implication){TRUE_LITERAL,
                                                      {left, terms_get_head(terms, left)},
                                                      {right, terms_get_head(terms, right)}};
            if (!imply_atom(solver, id, implied, justification)) {
                return false;
            }
        }
        if ((id = atom->next) == first) {
            break;
        }
    }
    return true;
}

/* Falsifies the ring of `first`, whose atoms are congruent to the false atom `cause_id`. */
static bool falsify_ring(cdcl_solver *solver, uint32_t first, uint32_t cause_id) {
    const term_graph *const terms = &solver->terms;
    const parent_node *const parents = solver->equality.parents.items;
    const signature cause_operands = parents[cause_id].operands;
    uint32_t id = first;
    do {
        const signature operands = parents[id].operands;
        if (!is_false(solver, parents[id].subject)) {
            const bool swapped =
                terms_get_root(terms, operands.left) != terms_get_root(terms, cause_operands.left);
            const implication justification = {
                negate_literal(parents[cause_id].subject),
                {operands.left, swapped ? cause_operands.right : cause_operands.left},
                operands.right == RC_NONE
                    ? (term_pair){operands.left, operands.left}
                    : (term_pair){operands.right,
                                  swapped ? cause_operands.left : cause_operands.right}};
            if (!imply_atom(solver, id, negate_literal(parents[id].subject), justification)) {
                return false;
            }
        }
        id = parents[id].next;
    } while (id != first);
    return true;
}

/* Joins two rings. A second call with the same arguments undoes that. */
static void splice_rings(parent_node *parents, uint32_t first, uint32_t second) {
    const uint32_t next = parents[first].next;
    parents[first].next = parents[second].next;
    parents[second].next = next;
}

static bool join_congruent(cdcl_solver *solver, uint32_t id, uint32_t representative) {
    parent_node *const parents = solver->equality.parents.items;
    const uint32_t subject = parents[id].subject;
    const uint32_t other = parents[representative].subject;
    bool consistent = true;
    if (parents[id].is_pair) {
        consistent = terms_merge_congruent(&solver->terms, subject, other) || report_clash(solver);
    } else if (is_false(solver, subject) != is_false(solver, other)) {
        consistent = is_false(solver, subject) ? falsify_ring(solver, representative, id)
                                               : falsify_ring(solver, id, representative);
    }
    splice_rings(parents, id, representative);
    return consistent;
}

static bool rehash_parent(cdcl_solver *solver, uint32_t id, term root) {
    equality_theory *const theory = &solver->equality;
    parent_node *const parent = &theory->parents.items[id];
    const signature key = get_signature(&solver->terms, parent->operands);
    if (!parent->is_pair && !propagate_classes(solver, id, key)) {
        return false;
    }
    const bool has_merged_sides = key.label == RC_NONE && key.left == key.right;
    const uint32_t congruent = has_merged_sides ? RC_NONE : find_parent(theory, key);
    parent->redundant = has_merged_sides || (congruent != RC_NONE && congruent != id);
    if (solver->levels.count) {
        PUSH(solver->pool, theory->undo_log,
             parent->redundant ? (rehash_record){id, RC_NONE, congruent}
                               : (rehash_record){id, root, RC_NONE});
    }
    if (parent->redundant) {
        return has_merged_sides || join_congruent(solver, id, congruent);
    }
    if (congruent == RC_NONE) {
        insert_signature(solver, key, id);
    }
    PUSH(solver->pool, theory->parents_of.items[root], id);
    return true;
}

static bool rehash_merge(cdcl_solver *solver, merge merged) {
    equality_theory *const theory = &solver->equality;
    const term_graph *const terms = &solver->terms;
    const term root = terms_get_root(terms, merged.absorbed);
    const bool gained_label = root == merged.root && merged.old_head == RC_NONE &&
                              terms->nodes.items[merged.absorbed].head != RC_NONE;
    const id_array root_parents = theory->parents_of.items[root];
    for (uint32_t index = 0; gained_label && index < root_parents.count; index++) {
        const parent_node *const parent = &theory->parents.items[root_parents.items[index]];
        if (!parent->redundant && !parent->is_pair &&
            !propagate_classes(solver, root_parents.items[index],
                               get_signature(terms, parent->operands))) {
            return false;
        }
    }
    const id_array moved = theory->parents_of.items[merged.absorbed];
    budget_add_ticks(solver->context, 4 + 4 * (size_t)moved.count);
    for (uint32_t index = 0; index < moved.count; index++) {
        if (!theory->parents.items[moved.items[index]].redundant &&
            !rehash_parent(solver, moved.items[index], root)) {
            return false;
        }
    }
    return true;
}

bool propagate_merges(cdcl_solver *solver) {
    equality_theory *const theory = &solver->equality;
    EXTEND_TO(solver->pool, theory->parents_of, solver->terms.nodes.count, (id_array){});
    while (theory->next_merge < solver->terms.merges.count) {
        if (!rehash_merge(solver, solver->terms.merges.items[theory->next_merge++])) {
            return false;
        }
    }
    return true;
}

bool propagate_atom(cdcl_solver *solver, literal assigned) {
    const variable *const state = get_variable(solver, assigned);
    const signature sides = solver->equality.parents.items[state->atom].operands;
    if (assigned % 2) {
        return state->reason.forcing == THEORY_REASON ||
               falsify_ring(solver, state->atom, state->atom);
    }
    return sides.right == RC_NONE ||
           terms_equate(&solver->terms, assigned, sides.left, sides.right) || report_clash(solver);
}

void undo_equality(equality_theory *theory, const level_start *start) {
    while (theory->undo_log.count > start->rehashed) {
        const rehash_record undone = POP(theory->undo_log);
        theory->parents.items[undone.parent].redundant = false;
        if (undone.root != RC_NONE) {
            theory->parents_of.items[undone.root].count--;
        } else if (undone.representative != RC_NONE) {
            splice_rings(theory->parents.items, undone.parent, undone.representative);
        }
    }
    while (theory->signatures.count > start->signatures) {
        const signature_entry removed = POP(theory->signatures);
        *get_bucket(theory, removed.key) = removed.next;
    }
    theory->next_merge = start->merges;
}
