/* Reads the limits of the process. A cgroup is also bound by its ancestors' limits, so each
 * hierarchy of /proc/self/cgroup, of version 1 or 2, is walked up to its mount point. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "cli/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The limit that the cgroup `directory` sets, or NAN, which fmin ignores. */
typedef double limit_reader(const char *directory);

static FILE *open_file(const char *directory, const char *name) {
    char path[PATH_MAX];
    const int length = snprintf(path, sizeof path, "%s/%s", directory, name);
    return length < PATH_MAX ? fopen(path, "r") : nullptr;
}

/* The first number of a file, divided by the second if there is one. NAN for "max" and -1, which
 * mean no limit, and if the file is absent. */
static double read_ratio(const char *directory, const char *name) {
    char line[64] = "";
    FILE *const file = open_file(directory, name);
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    char *end = nullptr;
    const double numerator = strtod(line, &end);
    return numerator > 0 ? numerator / fmax(strtod(end, nullptr), 1) : NAN;
}

static double read_cpu_limit(const char *directory) {
    const double quota = read_ratio(directory, "cpu.cfs_quota_us");
    return isnan(quota) ? read_ratio(directory, "cpu.max")
                        : quota / read_ratio(directory, "cpu.cfs_period_us");
}

static double read_memory_limit(const char *directory) {
    return fmin(read_ratio(directory, "memory.max"),
                read_ratio(directory, "memory.limit_in_bytes"));
}

/* The least of `limit` and the cgroups' limits. `controller` names a hierarchy of version 1. */
static double apply_cgroup_limits(const char *root, const char *controller,
                                  limit_reader *read_limit, double limit) {
    FILE *const cgroups = open_file(root, "proc/self/cgroup");
    char line[PATH_MAX];
    while (cgroups && fgets(line, sizeof line, cgroups)) {
        char *const controllers = strchr(line, ':');
        char *const path = controllers ? strchr(controllers + 1, ':') : nullptr;
        if (!path) {
            continue;
        }
        *path = '\0';
        if (controllers[1] && !strstr(controllers, controller)) {
            continue;
        }
        char directory[2 * PATH_MAX];
        const int mount_length =
            snprintf(directory, PATH_MAX, "%s/sys/fs/cgroup/%s", root, controllers + 1);
        char *const suffix = directory + (mount_length < PATH_MAX ? mount_length : 0);
        snprintf(suffix, PATH_MAX, "%.*s/", (int)strcspn(path + 1, "\n"),
                 strcmp(path + 1, "/\n") ? path + 1 : "");
        for (char *slash; (slash = strrchr(suffix, '/'));) {
            *slash = '\0';
            limit = fmin(limit, read_limit(directory));
        }
    }
    if (cgroups) {
        fclose(cgroups);
    }
    return limit;
}

uint32_t get_available_cpu_count(const char *root) {
    double count = (double)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t affinity[8]; /* for the kernel's maximum of 8192 CPUs */
    if (sched_getaffinity(0, sizeof affinity, affinity) == 0) {
        count = CPU_COUNT_S(sizeof affinity, affinity);
    }
#endif
    return (uint32_t)fmax(ceil(apply_cgroup_limits(root, "cpu", read_cpu_limit, count)), 1);
}

uint64_t get_available_memory(const char *root) {
    const long page_count = sysconf(_SC_PHYS_PAGES);
    double bytes = page_count > 0 ? (double)page_count * (double)sysconf(_SC_PAGESIZE) : 0x1p62;
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0) {
        bytes = fmin(bytes, (double)address_space.rlim_cur);
    }
    return (uint64_t)apply_cgroup_limits(root, "memory", read_memory_limit, bytes);
}
