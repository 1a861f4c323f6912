/* How unlikely a count would be by chance. A surprise is the negative logarithm of that
 * probability, so 0 is no surprise and larger ones add up. */

#pragma once

/* How often a whole diagnosis may report what is only chance. */
#define TF_FALSE_ALARM_RATE 0.01

/* That @n_hits or more of @n_trials succeed, where @expected would on average. */
double tf_surprise_of_binomial (double n_hits, double n_trials, double expected);

/* Fisher's exact test: that @n_hits or more of @n_drawn are marked, when they are drawn from
 * @n_all, of which @n_marked are. */
double tf_surprise_of_overlap (double n_hits, double n_drawn, double n_marked, double n_all);

/* What the best of @n_tests must reach. */
double tf_surprise_needed (double n_tests);
