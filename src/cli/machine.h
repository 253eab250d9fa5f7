/* The CPUs and the memory that this process may use. */
#ifndef CLI_MACHINE_H
#define CLI_MACHINE_H

#include <stdint.h>

/* `root` is a prefix for the paths /proc and /sys: "" except in tests. */

/* The least of the CPU affinity and the cgroups' CPU quotas, rounded up. At least 1. */
uint32_t get_available_cpu_count(const char *root);

/* In bytes: the least of the physical memory, RLIMIT_AS and the cgroups' memory limits. */
uint64_t get_available_memory(const char *root);

#endif
