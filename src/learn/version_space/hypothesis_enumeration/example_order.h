/* The order in which the enumeration of OUT(D) adds the examples. */
#ifndef LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_EXAMPLE_ORDER_H
#define LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_EXAMPLE_ORDER_H

#include "learn/version_space/hypothesis_enumeration/extend.h"

typedef struct example_order {
    example_list positive;
    example_list negative;
    bool has_choices; /* some word may have two types, or some bracket is open */
} example_order;

/* `type_limits` is from class_get_type_limits. */
example_order order_examples(memory_pool *pool, const rc_sample *sample,
                             const uint32_t *type_limits);

#endif
