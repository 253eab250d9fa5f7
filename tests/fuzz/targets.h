/* The fuzz targets. libFuzzer calls them, and a test replays the stored inputs. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stddef.h>

/* The target is the name of a directory in tests/fuzz/inputs. Returns NULL, or a description of the
 * failure. */
const char *run_fuzz_target(const char *target, const char *bytes, size_t length);

#endif
