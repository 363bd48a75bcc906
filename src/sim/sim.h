/* SPDX-License-Identifier: GPL-2.0 */
/* What the simulator's frame offers the model of one firmware. */
#ifndef FWPMU_SIM_H
#define FWPMU_SIM_H

#include <linux/atomic.h>
#include <linux/debugfs.h>
#include <linux/hashtable.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <linux/types.h>
#include <fwpmu/backend.h>
#include <fwpmu/compat.h>

#define SIM_BACKEND(seam_name) \
	.seam = (seam_name), .name = "simulator", .owner = THIS_MODULE

/* A counter as a user names it: perf's attributes and a CPU. */
struct sim_counter {
	u64 config;
	u64 config1;
	unsigned int cpu;
};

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
 * @add: add to the counter, modulo 2^64.  @get and @add may sleep, run one at
 *	a time, and give -EINVAL for a counter that the machine does not have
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

	struct dentry *dir;
	atomic64_t calls;
	struct sim_faults faults;
};

extern struct sim_model sim_kvm_hv;
extern struct sim_model sim_hv_24x7;
extern struct sim_model sim_imc;
extern struct sim_model sim_cpum_cf;

/* Module parameter: cores of the simulated machine. */
extern unsigned int sim_cores;

/* Time that stands still while the machine is frozen.  Not in NMI. */
u64 sim_clock_ns(void);
void sim_clock_create_file(struct dentry *dir);
void sim_clock_freeze(bool frozen);
bool sim_clock_frozen(void);

/* Count a firmware call.  True if it has to fail, with *code.  Not in NMI. */
bool sim_call_fails(struct sim_model *model, long *code);
void sim_faults_init(struct sim_model *model);
void sim_counter_create_file(struct sim_model *model);

/* Scatter a key, so that each counter has a value and a rate of its own. */
static inline u64 sim_mix(u64 key)
{
	key = (key + 1) * 0x9e3779b97f4a7c15ULL;
	key = (key ^ (key >> 32)) * 0xd6e8feb86659fd93ULL;
	return key ^ (key >> 32);
}

/* What users added to the counters of a sparse space.  Zeroes are empty. */
struct sim_store {
	DECLARE_HASHTABLE(cells, 10);
};

/* Reading works in any context; only &sim_model.add may add. */
u64 sim_store_get(struct sim_store *store, u64 key);
int sim_store_add(struct sim_store *store, u64 key, u64 delta);
void sim_store_free(struct sim_store *store);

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

/* Copy one short write to @line, terminated and trimmed.  0 or an errno. */
int sim_line_from_user(char *line, size_t size, const char __user *buf,
		       size_t count);

/* Take the next word off *@line as a number: -ENODATA at the end, or -EINVAL. */
int sim_next_u64(char **line, u64 *value);
int sim_next_long(char **line, long *value);
char *sim_next_word(char **line);

#endif /* FWPMU_SIM_H */
