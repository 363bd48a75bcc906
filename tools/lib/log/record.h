/* SPDX-License-Identifier: GPL-2.0 */
/* A file by JSON records. */
#ifndef LOG_RECORD_H
#define LOG_RECORD_H

#include "lib/log/input.h"

/*
 * The next JSON object, with its members' numbers as strings, or NULL.  Of one
 * with the list "measurements" or "readings", first comes what stands before
 * that list, if anything can be made of it, and then each item.
 */
json_t *input_record(struct input *in);

#endif /* LOG_RECORD_H */
