/* Prints how many rigid grammars Algorithm 1, as it is printed, finds for a .typed file. */
#include "reference/algorithm_one.h"

#include <stdio.h>

int main(int count, char **arguments) {
    rc_sample *sample = nullptr;
    context = rc_context_new();
    if (count != 2 || !context ||
        rc_sample_read(context, &(rc_input){.path = arguments[1]}, &sample) != RC_OK) {
        fputs("usage: algorithm_one SAMPLE.typed\n", stderr);
        return 2;
    }
    printf("%u\n", run_algorithm_one(sample, 1)->texts.count);
    rc_context_free(context);
    return 0;
}
