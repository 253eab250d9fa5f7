/* The budget of a run, from the options and the machine's resources, and its signal handlers. */
#ifndef CLI_LIMITS_H
#define CLI_LIMITS_H

#include "cli/command.h"

void set_limits(const invocation *cli);

/* Removes the timeout and --max-memory, so that a command can write its partial result. */
void extend_limits(const invocation *cli);

/* Graphviz cannot be interrupted, so during `call` the timeout or Ctrl-C ends the process. */
#define CHECK_DRAWING(format, call)                                                                \
    do {                                                                                           \
        begin_drawing(format);                                                                     \
        const rc_status drawing_status = (call);                                                   \
        end_drawing();                                                                             \
        check_status(drawing_status);                                                              \
    } while (0)

void begin_drawing(rc_format format);
void end_drawing(void);

/* Call it before freeing the context, which the handlers use. Later signals are ignored. */
void stop_catching_signals(void);

#endif
