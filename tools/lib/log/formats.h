/* SPDX-License-Identifier: GPL-2.0 */
/* The reader of each format. */
#ifndef LOG_FORMATS_H
#define LOG_FORMATS_H

#include "lib/log/input.h"

/* Each of these reads the rest of the file if it begins here, or else returns false. */
bool lshwc_read_csv(struct input *in);
bool lshwc_read_json(struct input *in, json_t *first);
bool lshwc_read_pairs(struct input *in);
bool perf_read_csv(struct input *in);
bool perf_read_json(struct input *in, json_t *first);
bool watch_read_csv(struct input *in);
bool watch_read_json(struct input *in, json_t *first);
/* Take the date from perf's "# started on", if the line is that. */
void perf_read_start(struct input *in);

#endif /* LOG_FORMATS_H */
