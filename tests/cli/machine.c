/* The default number of threads and memory budget, on mock /proc and /sys trees. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_setaffinity
#include "cli/machine.h"

#include "support/shell.h"

#include <sched.h>

TEST(the_limits_of_a_version_2_cgroup_and_its_ancestors_hold) {
    const uint32_t cpu_count = get_available_cpu_count(".");
    expect_run(0, "", "mkdir -p proc/self sys/fs/cgroup/job/step");
    write_test_file("proc/self/cgroup", "0::/job/step\n");
    write_test_file("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    write_test_file("sys/fs/cgroup/job/step/memory.max", "max\n");
    assert_int_equal(get_available_cpu_count("."), cpu_count);
    write_test_file("sys/fs/cgroup/job/cpu.max", "150000 100000\n");
    assert_int_equal(get_available_cpu_count("."), cpu_count < 2 ? 1 : 2);
    write_test_file("sys/fs/cgroup/cpu.max", "50000 100000\n");
    assert_int_equal(get_available_cpu_count("."), 1);
    write_test_file("sys/fs/cgroup/job/memory.max", "1048576\n");
    assert_int_equal(get_available_memory("."), 1048576);
}

TEST(the_limits_of_version_1_cgroups_hold) {
    const uint32_t cpu_count = get_available_cpu_count(".");
    expect_run(0, "", "mkdir -p proc/self sys/fs/cgroup/cpu,cpuacct sys/fs/cgroup/memory/job");
    write_test_file("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/container\n");
    write_test_file("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write_test_file("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(get_available_cpu_count("."), cpu_count);
    write_test_file("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    assert_int_equal(get_available_cpu_count("."), 1);
    write_test_file("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "2097152\n");
    assert_int_equal(get_available_memory("."), 2097152);
}

TEST(the_affinity_limits_the_cpu_count) {
#ifdef __linux__
    cpu_set_t affinity;
    CPU_ZERO(&affinity);
    CPU_SET(sched_getcpu(), &affinity);
    assert_int_equal(sched_setaffinity(0, sizeof affinity, &affinity), 0);
    assert_int_equal(get_available_cpu_count("."), 1);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(the_limits_of_a_version_2_cgroup_and_its_ancestors_hold),
        LIST_SHELL_TEST(the_limits_of_version_1_cgroups_hold),
        LIST_SHELL_TEST(the_affinity_limits_the_cpu_count),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
