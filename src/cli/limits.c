/* Sets the library's budget, and handles signals and the timeout where the library cannot check it.
 */
#include "cli/limits.h"

#include "cli/destination.h"
#include "cli/machine.h"
#include "cli/output.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static rc_context *volatile signal_context;

static atomic_bool is_drawing;
static atomic_bool is_timeout_lifted;

static constexpr double WATCHDOG_SECONDS = 0.25;

/* Ends the process from a signal handler. The message is dropped if writing it could block. */
[[noreturn]] static void exit_with_unknown(const char *message) {
    remove_temporary_files();
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0) {
        [[maybe_unused]] const ssize_t length = write(STDERR_FILENO, message, strlen(message));
    }
    _exit(EXIT_UNKNOWN);
}

static const char DRAWING_MESSAGE[] = "roughcat: stopped while drawing\n";

/* Runs at the deadline and periodically after it, for the two states that cannot check the budget:
 * inside Graphviz, and inside one write that has been blocked since the previous run. */
static void run_watchdog(int) {
    static atomic_uint previous_sequence;
    const unsigned sequence = get_write_sequence();
    if (is_drawing && !is_timeout_lifted) {
        exit_with_unknown(DRAWING_MESSAGE);
    }
    if (atomic_exchange(&previous_sequence, sequence) == sequence && sequence % 2) {
        exit_with_unknown("roughcat: the time budget ended while the output was blocked\n");
    }
}

static struct timeval make_timeval(double seconds) {
    return (struct timeval){(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
}

static void start_watchdog(double timeout) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = run_watchdog, .sa_flags = SA_RESTART},
              nullptr);
    const struct itimerval timer = {.it_interval = make_timeval(WATCHDOG_SECONDS),
                                    .it_value = make_timeval(fmin(fmax(timeout, 0.001), 1e8))};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

void begin_drawing(rc_format format) {
    if (rc_format_is_picture(format)) {

        is_drawing = true;
    }
}

void end_drawing(void) {
    is_drawing = false;
}

static void raise_with_default_action(int signal_number) {
    remove_temporary_files();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* The first signal ends the budget; one after DUPLICATE_SECONDS terminates the process.
 * timeout(1) and other supervisors send theirs twice, to the process and to its group. */
static void handle_interrupt(int signal_number) {
    constexpr double DUPLICATE_SECONDS = 0.25;
    static _Atomic double first_signal_time;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    double first_time = 0;
    if (atomic_compare_exchange_strong(&first_signal_time, &first_time, now)) {
        rc_context_interrupt(signal_context);
        if (is_drawing) {
            exit_with_unknown(DRAWING_MESSAGE);
        }
    } else if (now - first_time > DUPLICATE_SECONDS) {
        raise_with_default_action(signal_number);
    }
}

static void catch_signals(rc_context *context) {
    signal_context = context;
    const struct sigaction action = {.sa_handler = handle_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = raise_with_default_action}, nullptr);
    signal(SIGXFSZ, SIG_IGN); /* so that the write fails with EFBIG */
}

/* Without a timeout. It is computed once, since it reads several files. */
static rc_budget default_budget;

void set_limits(const invocation *cli) {
    const uint64_t memory = get_available_memory("");
    default_budget = (rc_budget){
        .bytes = (size_t)((memory < SIZE_MAX ? memory : SIZE_MAX) / 4 * 3),
        .threads = has_option(cli, OPTION_THREADS) ? get_number_option(cli, OPTION_THREADS, 1)
                                                   : get_available_cpu_count(""),
        .progress = isatty(STDERR_FILENO) ? show_progress : nullptr,
    };
    rc_budget budget = default_budget;
    budget.seconds = get_option(cli, OPTION_TIMEOUT)->seconds;
    if (has_option(cli, OPTION_MAX_MEMORY)) {
        budget.bytes = (size_t)get_option(cli, OPTION_MAX_MEMORY)->number;
    }
    rc_context_set_budget(cli->context, &budget);
    catch_signals(cli->context);
    if (budget.seconds > 0) {
        start_watchdog(budget.seconds);
    }
}

void extend_limits(const invocation *cli) {
    is_timeout_lifted = true;
    rc_context_set_budget(cli->context, &default_budget);
}

void stop_catching_signals(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
}
