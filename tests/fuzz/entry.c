/* The libFuzzer entry point. FUZZ_TARGET names the target. */
#include "fuzz/targets.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *const fault =
        length ? run_fuzz_target(FUZZ_TARGET, (const char *)bytes, length) : nullptr;
    if (fault) {
        fprintf(stderr, "%s\n", fault);
        abort();
    }
    return 0;
}
