/* What the reader and the writer of certificates share. */
#ifndef FORMATS_CERTIFICATE_H
#define FORMATS_CERTIFICATE_H

#include "roughcat/algebra.h"

/* By rc_claim, by rc_level, and by witness_in_second. Each list ends with nullptr. */
extern const char *const CLAIM_NAMES[];
extern const char *const LEVEL_NAMES[];
extern const char *const SIDE_NAMES[];

static inline size_t count_invariants(const rc_certificate *certificate) {
    if (certificate->answer.verdict != RC_YES) {
        return 0;
    }
    return certificate->claim == RC_CLAIM_EQUAL ? 2 : 1;
}

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_text *certificate_write(rc_context *context, const rc_certificate *certificate);
rc_certificate *certificate_read(rc_context *context, const rc_input *input);

#endif
