/* SPDX-License-Identifier: GPL-2.0 */
/* What the simulator's frame offers the model of one firmware. */
#ifndef FWPMU_SIM_H
#define FWPMU_SIM_H

#include <linux/atomic.h>
#include <linux/debugfs.h>
#include <linux/math64.h>
#include <linux/mutex.h>
#include <linux/seq_file.h>
#include <linux/spinlock.h>
#include <linux/types.h>
#include <fwpmu/backend.h>
#include <fwpmu/lock.h>
#include <fwpmu/compat.h>

#include "rate.h"

#define SIM_BACKEND(seam_name) \
	.seam = (seam_name), .name = "simulator", .owner = THIS_MODULE

/* Failures that a user has ordered. */
struct sim_faults {
	raw_spinlock_t lock;	/* guards the rest */
	u64 skip;		/* calls that still succeed before ... */
	u64 count;		/* ... this many fail */
	long code;
	unsigned int percent;	/* of the other calls, at random */
	long random_code;
	u64 random;
};

/**
 * struct sim_model - one simulated firmware
 * @name: its directory, the name of the PMU it serves
 * @backend: registered after @init, unregistered before @exit
 * @failure: status of an ordered failure if the user names none
 * @init: optional; build the default machine and add its own files to @dir
 * @exit: optional; undo @init.  The files are gone by then
 * @get: the counter's value as firmware would report it now
 * @add: add to the counter, modulo 2^64
 * @set_rate: optional; let the counter go on from its value at another rate.
 *	These three may sleep, run one at a time, and give -EINVAL for a counter
 *	that the machine does not have
 * @catch_up: optional; finish all work that is due.  Called when a user has
 *	stopped or started the clock, and around a step of it.  May sleep
 * @dir: its debugfs directory
 * @calls: firmware calls so far
 * @faults: the frame's own
 */
struct sim_model {
	const char *name;
	struct fwpmu_backend *backend;
	long failure;
	int (*init)(struct sim_model *model);
	void (*exit)(struct sim_model *model);
	int (*get)(const struct sim_counter *counter, u64 *value);
	int (*add)(const struct sim_counter *counter, u64 delta);
	int (*set_rate)(const struct sim_counter *counter, u64 rate);
	void (*catch_up)(void);

	struct dentry *dir;
	atomic64_t calls;
	struct sim_faults faults;
};

extern struct sim_model sim_kvm_hv;
extern struct sim_model sim_hv_24x7;
extern struct sim_model sim_hv_gpci;
extern struct sim_model sim_imc;
extern struct sim_model sim_cpum_cf;

/* Module parameter: cores of the simulated Power machine. */
extern unsigned int sim_cores;
/* The upper half of its processor version register, or 0 if none was chosen */
extern u16 sim_processor;

/* clock.c: time that stands still while the machine is frozen.  Not in NMI. */
u64 sim_clock_ns(void);
void sim_clock_freeze(bool frozen);
bool sim_clock_frozen(void);
int sim_clock_step(u64 ns);

static inline u64 sim_clock_us(void)
{
	return sim_clock_ns() / NSEC_PER_USEC;
}

/* What a counter has counted after @us at @rate, modulo 2^64 */
static inline u64 sim_counted(u64 rate, u64 us)
{
	const u32 period = SIM_RATE_UNIT * USEC_PER_SEC;

	return rate * (us / period) + mul_u64_u32_div(rate, us % period, period);
}

#define SIM_PER_MS(counts)	((u64)(counts) * MSEC_PER_SEC * SIM_RATE_UNIT)

/* faults.c: count a firmware call.  True if it has to fail, with *code.  Not in NMI. */
bool sim_call_fails(struct sim_model *model, long *code);
void sim_faults_init(struct sim_model *model);

/* counter_files.c */
void sim_counter_create_files(struct sim_model *model);

/* What users did to one counter.  The model guards @added and @rate. */
struct sim_cell {
	struct sim_cell *next;
	u64 key;
	u64 added;
	u64 rate;
};

/* store.c: the cells of a sparse space of counters */
struct sim_store {
	struct sim_cell **buckets;
	unsigned int bits;
	unsigned int cells;
};

int sim_store_init(struct sim_store *store, unsigned int bits);
void sim_store_free(struct sim_store *store);
/* Finding works in any context; only &sim_model.add and .set_rate may insert. */
struct sim_cell *sim_store_find(const struct sim_store *store, u64 key);
struct sim_cell *sim_store_insert(struct sim_store *store, u64 key, u64 rate);

/* Change *@rate at @us, and *@added so that the counter does not jump. */
static inline void sim_change_rate(u64 *added, u64 *rate, u64 new_rate, u64 us)
{
	*added += sim_counted(*rate, us) - sim_counted(new_rate, us);
	*rate = new_rate;
}

/**
 * struct sim_blob - a file that takes a firmware image, such as a catalog
 * @limit: most bytes it takes; more gives EFBIG
 * @lock: the model's mutex, held by the frame while it changes the rest
 * @busy: true while a driver is attached, when writing gives EBUSY
 * @data: the bytes written since the file was last opened for writing
 * @size: their number; 0 means the model's own default
 *
 * The model looks at the bytes when a driver attaches, and refuses there.
 */
struct sim_blob {
	size_t limit;
	struct mutex *lock;
	bool busy;
	void *data;
	size_t size;
};

void sim_blob_create_file(const char *name, struct dentry *dir,
			  struct sim_blob *blob);
void sim_blob_free(struct sim_blob *blob);

/**
 * struct sim_control - a file that takes one line, or shows some
 * @name: its name
 * @show: optional; print what it holds
 * @store: optional; take a line, terminated and trimmed
 * @lock: optional; held around both
 * @busy: optional; while this is true under @lock, writing gives EBUSY
 */
struct sim_control {
	const char *name;
	int (*show)(struct seq_file *file);
	int (*store)(char *line);
	struct mutex *lock;
	const bool *busy;
};

void sim_create_controls(struct dentry *dir, const struct sim_control *controls, size_t count);

/* Copy one short write to @line, terminated and trimmed.  0 or an errno. */
int sim_line_from_user(char *line, size_t size, const char __user *buf,
		       size_t count);

/* Take the next word off *@line as a number: -ENODATA at the end, or -EINVAL. */
int sim_next_u64(char **line, u64 *value);
int sim_next_long(char **line, long *value);
char *sim_next_word(char **line);

#endif /* FWPMU_SIM_H */
