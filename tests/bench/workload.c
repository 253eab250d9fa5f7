/* Times workloads of tests/support/workloads.c through the C API, from a new context to its end.
 * Usage: workload, for all of them on their small inputs; or workload NAME FIRST [SECOND]. */
#include "base/budget.h"
#include "support/workloads.h"

#include <stdio.h>
#include <string.h>

constexpr double REPEAT_SECONDS = 0.1;

static bool time_workload(const workload *job) {
    const double first_start = get_clock_seconds();
    double min_seconds = -1;
    while (get_clock_seconds() < first_start + REPEAT_SECONDS) {
        transcript output = {};
        const double start = get_clock_seconds();
        rc_context *const context = rc_context_new();
        const rc_status status = context ? job->run(context, job, &output) : RC_OUT_OF_MEMORY;
        rc_context_free(context);
        if (status != RC_OK) {
            return false;
        }
        const double seconds = get_clock_seconds() - start;
        min_seconds = min_seconds < 0 || seconds < min_seconds ? seconds : min_seconds;
    }
    printf("%s\t%.9f\n", job->name, min_seconds);
    return true;
}

int main(int count, char **arguments) {
    for (size_t index = 0; index < WORKLOAD_COUNT; index++) {
        workload job = WORKLOADS[index];
        if (count > 2) {
            job.first = (rc_input){.path = arguments[2]};
            job.second = count > 3 ? (rc_input){.path = arguments[3]} : job.second;
        }
        if ((count <= 2 || strcmp(job.name, arguments[1]) == 0) && !time_workload(&job)) {
            return 1;
        }
    }
    return 0;
}
