/* Decides membership of trees by a lazy subset construction, memoised across trees. */

#include "automata/automata.h"
#include "automata/subsets/subsets.h"
#include "base/call.h"
#include "base/symbols.h"

struct tree_acceptor {
    subset_table table;
    id_array stack;
};

tree_acceptor *acceptor_new(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    tree_acceptor *const result = NEW_OBJECT(context, tree_acceptor);
    result->table = subset_table_new(get_pool(result), automaton);
    return keep_result(context, result);
}

bool acceptor_accepts(tree_acceptor *acceptor, const rc_expression *tree) {
    rc_context *const context = get_context(acceptor);
    SCOPE(context);
    RESERVE(get_pool(acceptor), acceptor->stack, tree->length);
    set_id *const stack = acceptor->stack.items;
    uint32_t depth = 0;
    for (uint32_t index = 0; index < tree->length; index++) {
        const rc_node node = tree->nodes[index];
        if (node.parts > depth || node.parts != symbol_get_arity(context, node.symbol)) {
            raise_error(context, RC_BAD_ARGUMENT,
                        "the expression is not one tree: a bracketing is open");
        }
        depth -= node.parts;
        stack[depth] =
            get_post_of_children(&acceptor->table, node.symbol, stack + depth, node.parts);
        depth++;
    }
    return depth == 1 && acceptor->table.sets.items[stack[0]].accepting;
}
