/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The rules by which a workload gives the simulator's counters their rates.
 * They work on an array of doubles with a column for each counter and each
 * variable, which a family fills for each of its places.
 */
#ifndef SIM_MODEL_RULES_H
#define SIM_MODEL_RULES_H

#include "lib/system/pmu.h"

#define DEFAULT_WORKLOAD	"mixed"

struct rules;
struct rule_set;

/* The path of a shipped workload, or @name if it has a '/'; as for data_find(). */
char *workload_find(const char *name, char **path);
/* Dies with the line and the cause if the workload at @path is wrong. */
void workload_check(const char *path);

/* Add all counters, then begin.  @kind is one bit, with a meaning of the family's. */
struct rules *rules_new(const char *model, const char *workload);
void rules_add_counter(struct rules *rules, const char *name, u64 config, u64 config1,
		       unsigned int kind);
/* Add all named events of a PMU. */
void rules_add_pmu(struct rules *rules, const struct pmu *pmu);
void rules_begin(struct rules *rules);
/* Sends the last rates. */
void rules_end(struct rules *rules);

/* The model's rules under any of the @titles, for the counters of these @kinds */
const struct rule_set *rules_under(struct rules *rules, const char *titles, unsigned int kinds);
size_t rules_column(const struct rules *rules, const char *variable);

/* New columns to free, with the workload's values and 0 elsewhere */
double *rules_values(const struct rules *rules);
/* The same with what the workload says under a @title, of one partition */
double *rules_values_under(struct rules *rules, const char *title);
void rule_set_run(const struct rule_set *set, double *values, u64 place);
/* Add the columns that @set sets. */
void rule_set_sum(const struct rule_set *set, double *sums, const double *values);

/* Set the rates of the counters of these @kinds in one place; both configs are ORed in. */
void rules_send(struct rules *rules, const double *values, unsigned int kinds, u64 config,
		u64 config1, u64 cpu);
/* Run the rules under @titles for each of @cpus, and send what they give. */
void rules_send_by_cpu(struct rules *rules, const char *titles, const struct numbers *cpus);

/* From 1 - @spread to 1 + @spread, and always the same for a @key */
double scatter(u64 key, double spread);

#endif /* SIM_MODEL_RULES_H */
