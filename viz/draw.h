/* The entry points of the pictures, free of Graphviz's headers. */
#ifndef VIZ_DRAW_H
#define VIZ_DRAW_H

#include "roughcat/draw.h"

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_text *render_derivations(rc_context *context, const rc_derivation *derivations, size_t count,
                            const rc_derivation_options *options, rc_format format);
rc_text *render_automaton(rc_context *context, const rc_automaton *automaton,
                          const rc_automaton_options *options, rc_format format);
rc_text *render_hasse(rc_context *context, const rc_hasse *diagram, rc_format format);
rc_text *render_plot_picture(rc_context *context, const rc_plot *plot, rc_format format);

#endif
