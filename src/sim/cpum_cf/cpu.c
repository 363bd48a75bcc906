// SPDX-License-Identifier: GPL-2.0
/*
 * The simulated counter facility: each CPU's counter sets, and the four
 * instructions.  A counter runs at a rate of its own while its set is active.
 *
 * A set is cleared at the moment it is disabled.  What a user adds after that
 * is therefore the value that it next starts from.
 */
#include <linux/ktime.h>
#include <linux/math64.h>
#include <linux/percpu.h>
#include <linux/timekeeping.h>

#include "facility.h"

#define COUNTERS	496
#define MASK_MT		0x20
#define MASK_ALL	0x2f
#define TOD_1970	0x7d91048bca000000ULL

enum { SET_BASIC, SET_PROBLEM, SET_CRYPTO, SET_EXTENDED, SET_MT, SETS };
enum { OP_QCTRI, OP_LCCTL, OP_ECCTR, OP_STCCTM, OPS };

static const u16 set_mask[SETS] = { 0x02, 0x04, 0x08, 0x01, MASK_MT };
static const u16 set_start[SETS + 1] = { 0, 32, 64, 128, 448, COUNTERS };

/**
 * struct sim_cf_state - one CPU
 * @lock: guards the rest
 * @enabled: sets that hold their values; LCCTL has no say in the MT bit
 * @active: sets that count
 * @clock: the time up to which @ran_ns is right
 * @ran_ns: how long each set has counted since it was cleared
 * @added: what users added to each counter
 * @rates: the rate of each
 * @executed: instructions of each kind
 * @pauses: how often a set stopped counting, yet stayed enabled
 */
struct sim_cf_state {
	raw_spinlock_t lock;
	u16 enabled;
	u16 active;
	u64 clock;
	u64 ran_ns[SETS];
	u64 added[COUNTERS];
	u64 rates[COUNTERS];
	u64 executed[OPS];
	u64 pauses;
};

static struct sim_cf_state __percpu *states;
static struct sim_model *owner;	/* counts and fails the instructions */

/* A z15, which is also what QEMU's CPU claims to be */
struct sim_cf_config sim_cf_config = {
	.cfvn		= 3,
	.csvn		= 6,
	.type		= 0x8561,
	.authorized	= 0x2f,
	.speed		= 5200,
	.smt		= true,
	.stcctm		= true,
	.alerts		= true,
};

static unsigned int set_size(int set)
{
	static const u8 problem[] = { 0, 6, 0, 2 };
	static const u8 extended[] = { 0, 32, 48, 128, 128, 128, 160 };
	unsigned int cfvn = sim_cf_config.cfvn, csvn = sim_cf_config.csvn, size;

	switch (set) {
	case SET_BASIC:
		return cfvn ? 6 : 0;
	case SET_PROBLEM:
		return problem[min(cfvn, 3U)];
	case SET_CRYPTO:
		return csvn > 5 ? 20 : csvn ? 16 : 0;
	case SET_EXTENDED:
		size = extended[min(csvn, 6U)];
		return size - min_t(unsigned int, size, READ_ONCE(sim_cf_config.missing));
	default:
		return csvn > 3 ? 48 : 0;
	}
}

/* The set of an installed counter, or -EINVAL */
static int set_of(u64 number)
{
	int set;

	for (set = 0; set < SETS; set++)
		if (number >= set_start[set] && number < set_start[set] + set_size(set))
			return set;
	return -EINVAL;
}

/* Events in 65536 ns: a CPI near 2, and a few level-1 misses in a hundred. */
static u32 default_rate(unsigned int cpu, unsigned int number)
{
	static const u32 basic[] = { 330000, 160000, 1500, 20000, 3500, 50000 };
	u32 scatter = sim_mix((u64)cpu << 16 | number) % 1024;
	u32 rate;

	if (number >= set_start[SET_CRYPTO])
		return 1 + scatter / 4;
	rate = number % 32 < ARRAY_SIZE(basic) ? basic[number % 32] : 0;
	rate += rate * scatter / 32768;
	return number < set_start[SET_PROBLEM] ? rate : rate / 3 * 2;
}

static u64 counter_value(const struct sim_cf_state *state, int set, unsigned int number)
{
	return state->added[number] +
	       sim_counted(state->rates[number], state->ran_ns[set] / NSEC_PER_USEC);
}

static u16 with_mt(u16 sets)
{
	bool runs = sim_cf_config.smt && set_size(SET_MT) &&
		    READ_ONCE(sim_cf_config.authorized) & MASK_MT;

	return sets | (runs ? MASK_MT : 0);
}

static struct sim_cf_state *state_lock(unsigned int cpu, unsigned long *flags)
	__acquires(&state->lock)
{
	struct sim_cf_state *state = per_cpu_ptr(states, cpu);
	u64 now;
	int set;

	*flags = fwpmu_lock(&state->lock);
	now = max(sim_clock_ns(), state->clock);
	for (set = 0; set < SETS; set++)
		if (with_mt(state->active) & set_mask[set])
			state->ran_ns[set] += now - state->clock;
	state->clock = now;
	return state;
}

static void state_unlock(struct sim_cf_state *state, unsigned long flags)
	__releases(&state->lock)
{
	fwpmu_unlock(&state->lock, flags);
}

static void clear_sets(struct sim_cf_state *state, u16 sets)
{
	int set;

	for (set = 0; set < SETS; set++) {
		if (!(sets & set_mask[set]))
			continue;
		state->ran_ns[set] = 0;
		memset(state->added + set_start[set], 0,
		       (set_start[set + 1] - set_start[set]) * sizeof(*state->added));
	}
}

static void load_controls(struct sim_cf_state *state, u16 enabled, u16 active)
{
	enabled &= ~MASK_MT;
	active &= enabled;
	state->pauses += hweight16(state->active & ~active & enabled);
	clear_sets(state, state->enabled & ~enabled);
	state->enabled = enabled;
	state->active = active;
}

/* An instruction at work on the CPU that executes it */
struct sim_cf_op {
	struct sim_cf_state *state;
	unsigned long flags;
	int failure;	/* the condition code that a user ordered, or 0 */
};

static void op_begin(struct sim_cf_op *op, int kind)
	__acquires(&op->state->lock)
{
	unsigned int cpu = get_cpu();
	long code;

	op->failure = 0;
	/* To STCCTM, 1 and 2 mean that it stored something. */
	if (sim_call_fails(owner, &code))
		op->failure = (code == 1 || code == 2) && kind != OP_STCCTM ? code : 3;
	op->state = state_lock(cpu, &op->flags);
	op->state->executed[kind]++;
}

static int op_end(struct sim_cf_op *op, int status)
	__releases(&op->state->lock)
{
	state_unlock(op->state, op->flags);
	put_cpu();
	return status;
}

static int sim_qctri(void *block)
{
	struct sim_cf_op op;

	op_begin(&op, OP_QCTRI);
	/* It has no condition code, so all it can do is raise an exception. */
	if (op.failure || !IS_ALIGNED((unsigned long)block, 8))
		return op_end(&op, -EINVAL);

	memset(block, 0, 64);
	put_unaligned_be16(sim_cf_config.cfvn, block);
	put_unaligned_be16(READ_ONCE(sim_cf_config.authorized), block + 2);
	put_unaligned_be16(with_mt(op.state->enabled), block + 4);
	put_unaligned_be16(with_mt(op.state->active), block + 6);
	put_unaligned_be16(nr_cpu_ids - 1, block + 8);
	put_unaligned_be16(sim_cf_config.csvn, block + 10);
	return op_end(&op, 0);
}

static int sim_lcctl(u64 controls)
{
	u16 enabled = controls >> 16, active = controls;
	struct sim_cf_op op;

	op_begin(&op, OP_LCCTL);
	if (controls & ~(u64)(MASK_ALL << 16 | MASK_ALL))
		return op_end(&op, -EINVAL);
	if ((enabled | active) & ~READ_ONCE(sim_cf_config.authorized))
		return op_end(&op, READ_ONCE(sim_cf_config.lcctl_traps) ? -EINVAL : 3);
	if (!op.failure)
		load_controls(op.state, enabled, active);
	return op_end(&op, op.failure);
}

static int sim_ecctr(u64 number, u64 *value)
{
	int set = set_of(number);
	struct sim_cf_op op;

	op_begin(&op, OP_ECCTR);
	if (set < 0 || !(with_mt(op.state->enabled) & set_mask[set]))
		return op_end(&op, 3);
	if (!op.failure)
		*value = counter_value(op.state, set, number);
	return op_end(&op, op.failure);
}

static int set_of_m3(unsigned int m3)
{
	static const u8 sets[] = { SET_EXTENDED, SET_BASIC, SET_PROBLEM, SET_CRYPTO };

	if (m3 < ARRAY_SIZE(sets))
		return sets[m3];
	return m3 == 5 || m3 == 9 ? SET_MT : -EINVAL;
}

static int sim_stcctm(unsigned int m3, u64 count, __be64 *values)
{
	int set = set_of_m3(m3);
	struct sim_cf_op op;
	unsigned int i, size;

	op_begin(&op, OP_STCCTM);
	if (!sim_cf_config.stcctm || !IS_ALIGNED((unsigned long)values, 8))
		return op_end(&op, -EINVAL);
	size = set < 0 ? 0 : set_size(set);
	if (op.failure || !size || !(with_mt(op.state->enabled) & set_mask[set]))
		return op_end(&op, 3);

	for (i = 0; i < size && i < count; i++)
		values[i] = cpu_to_be64(counter_value(op.state, set, set_start[set] + i));
	return op_end(&op, count == size ? 0 : count < size ? 1 : 2);
}

static u64 tod_of(ktime_t time)
{
	return TOD_1970 + mul_u64_u32_div(ktime_to_ns(time), 4096, NSEC_PER_USEC);
}

static u64 boot_tod;

static u64 sim_tod_base(void)
{
	return boot_tod;
}

static u64 sim_tod(void)
{
	return boot_tod + tod_of(ktime_get_mono_fast_ns()) - TOD_1970;
}

static u32 sim_speed(void)
{
	return READ_ONCE(sim_cf_config.speed);
}

const struct fwpmu_cpum_cf_cpu sim_cf_cpu = {
	.qctri		= sim_qctri,
	.lcctl		= sim_lcctl,
	.ecctr		= sim_ecctr,
	.stcctm		= sim_stcctm,
	.tod		= sim_tod,
	.tod_base	= sim_tod_base,
	.speed		= sim_speed,
};

/* Do to a CPU's counters what this alert is going to report. */
void sim_cf_apply_alert(unsigned int cpu, u32 alert)
{
	u16 authorized = READ_ONCE(sim_cf_config.authorized);
	struct sim_cf_state *state;
	unsigned long flags;

	state = state_lock(cpu, &flags);
	if (alert == SIM_CF_ALERT_AUTHORIZATION)
		load_controls(state, state->enabled & authorized, state->active);
	else
		clear_sets(state, alert == SIM_CF_ALERT_MT_LOSS ? MASK_MT : MASK_ALL & ~MASK_MT);
	state_unlock(state, flags);
}

static int set_of_counter(const struct sim_counter *counter)
{
	return counter->config1 ? -EINVAL : set_of(counter->config);
}

int sim_cf_get(const struct sim_counter *counter, u64 *value)
{
	int set = set_of_counter(counter);
	struct sim_cf_state *state;
	unsigned long flags;

	if (set < 0)
		return set;
	state = state_lock(counter->cpu, &flags);
	*value = counter_value(state, set, counter->config);
	state_unlock(state, flags);
	return 0;
}

int sim_cf_add(const struct sim_counter *counter, u64 delta)
{
	int set = set_of_counter(counter);
	struct sim_cf_state *state;
	unsigned long flags;

	if (set < 0)
		return set;
	state = state_lock(counter->cpu, &flags);
	state->added[counter->config] += delta;
	state_unlock(state, flags);
	return 0;
}

int sim_cf_set_rate(const struct sim_counter *counter, u64 rate)
{
	int set = set_of_counter(counter);
	struct sim_cf_state *state;
	unsigned long flags;

	if (set < 0)
		return set;
	state = state_lock(counter->cpu, &flags);
	sim_change_rate(&state->added[counter->config], &state->rates[counter->config], rate,
			state->ran_ns[set] / NSEC_PER_USEC);
	state_unlock(state, flags);
	return 0;
}

int sim_cf_cpus_show(struct seq_file *m)
{
	struct sim_cf_state *state;
	unsigned long flags;
	unsigned int cpu;

	seq_puts(m, "cpu enabled active qctri lcctl ecctr stcctm pauses\n");
	for_each_possible_cpu(cpu) {
		state = state_lock(cpu, &flags);
		seq_printf(m, "%u 0x%02x 0x%02x %llu %llu %llu %llu %llu\n", cpu,
			   state->enabled, state->active,
			   state->executed[OP_QCTRI], state->executed[OP_LCCTL],
			   state->executed[OP_ECCTR], state->executed[OP_STCCTM], state->pauses);
		state_unlock(state, flags);
	}
	return 0;
}

int sim_cf_cpus_init(struct sim_model *model)
{
	unsigned int cpu, number;

	owner = model;
	states = alloc_percpu(struct sim_cf_state);
	if (!states)
		return -ENOMEM;
	for_each_possible_cpu(cpu) {
		struct sim_cf_state *state = per_cpu_ptr(states, cpu);

		raw_spin_lock_init(&state->lock);
		state->clock = sim_clock_ns();
		for (number = 0; number < COUNTERS; number++)
			state->rates[number] = (u64)default_rate(cpu, number) * SIM_RATE_UNIT *
					       NSEC_PER_SEC / 65536;
	}
	boot_tod = tod_of(ktime_mono_to_real(0));
	return 0;
}

void sim_cf_cpus_exit(void)
{
	free_percpu(states);
}
