/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests of cpum_cf, cpum_cf_diag and /dev/hwctr share. */
#ifndef CF_H
#define CF_H

#include <fwpmu/hwctrset.h>

#include "guest.h"
#include "ring.h"

#define CF		"cpum_cf"
#define CF_COUNTERS	496
#define UNUSED		__attribute__((__unused__))

/* Load the frozen simulator, write "FILE=VALUE ..." to it, load the driver. */
void cf_load(const char *settings);
/* Likewise under a simulator that stays. */
void cf_reload(const char *settings);
void cf_set(const char *file, const char *value);
void cf_add(unsigned int counter, int cpu, uint64_t delta);

/* A line of the simulator's "cpus" file, or for CPU -1 the sum of all. */
struct cf_cpu {
	uint64_t enabled, active, qctri, lcctl, ecctr, stcctm, pauses;
	uint64_t instructions;
};

struct cf_cpu cf_cpu(int cpu);

/* A running event; @cpu or @pid is -1. */
int cf_start(unsigned int counter, pid_t pid, int cpu);
/* A disabled group in PERF_FORMAT_GROUP, which @fds[0] leads. */
void cf_group(int *fds, const unsigned int *counters, unsigned int count, pid_t pid, int cpu);
void cf_close(const int *fds, unsigned int count);

/* What a piece of work costs, on average */
struct cf_cost {
	double instructions;
	double elsewhere;	/* those of them on CPUs other than 0 */
	double us;		/* in the quickest tenth */
};

struct cf_cost cf_measure(void (*work)(void *arg), void *arg, unsigned int times);
/* For a group of basic, then extended counters.  The caller is pinned to CPU 0. */
struct cf_cost cf_switch_cost(unsigned int counters);
struct cf_cost cf_read_cost(unsigned int counters);

/* The counter sets of a READ or of a sample */
struct cf_sets {
	unsigned int mask;
	unsigned int size[5];
	uint64_t value[CF_COUNTERS];
};

struct hwctr_reply {
	size_t bytes;
	uint64_t cpus;	/* mask of those that answered */
	struct cf_sets cpu[4];
	uint64_t raw[1024];
};

/* These three return 0 or a negative errno. */
int hwctr_ioctl(int fd, unsigned long request, void *arg);
int hwctr_try_start(int fd, uint64_t cpus, uint64_t sets);
int hwctr_try_read(int fd, void *buffer);

int hwctr_open(void);
/* A new, started session */
int hwctr_start(uint64_t cpus, uint64_t sets);
/* Lasts until the next call. */
const struct hwctr_reply *hwctr_read(int fd);

struct diag_event {
	int fd;
	struct ring ring;
};

struct diag_sample {
	struct cf_sets sets;
	uint32_t size;
	const uint8_t *trailer;
	uint8_t raw[2048];
};

/* A disabled event that samples only when it stops. */
struct perf_event_attr diag_attr(void);
struct diag_event diag_open(const struct perf_event_attr *attr, pid_t pid, int cpu);
/* A running event of diag_attr() */
struct diag_event diag_start(pid_t pid, int cpu);
/* The next sample, which lasts until the next call, or NULL. */
const struct diag_sample *diag_next(struct diag_event *diag);
/* Disable and close the event, which must yield exactly one sample. */
const struct diag_sample *diag_finish(struct diag_event *diag);
void diag_close(struct diag_event *diag);

#endif /* CF_H */
