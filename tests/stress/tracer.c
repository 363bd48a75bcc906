// SPDX-License-Identifier: GPL-2.0
/*
 * A tracepoint that leads our events and samples them reads them from wherever
 * it fires: under the scheduler's locks, or in the midst of our own work.  Each
 * family of tracepoints has its turn at that, on all CPUs, among the workers.
 */
#include <inttypes.h>
#include <string.h>

#include "group.h"
#include "ring.h"

#define TRACEPOINT_ID	"/sys/kernel/tracing/events/%s/%s/id"
#define CHECKPOINT_MS	"/sys/module/fwpmu_core/parameters/checkpoint_ms"
#define POINTS		4	/* of a family, at most */
#define MEMBERS		2
/* perf reads nothing for a full ring, so this limits what sampling may cost. */
#define RING_BYTES	8192
#define PAUSE_US	20000
#define TURN_SECONDS	5	/* after which a turn ends, however few operations it saw */
#define FIRST_TURNS	10	/* in which a family has to give samples of each PMU */

/* Counters that no worker uses */
#define KVM_LEVEL	4
#define CORE		2
#define NEST_OFFSET	0x4000
#define EXTENDED	(128 + 120)

static const struct family {
	const char *name;
	unsigned int ops;	/* of the workers, in a turn */
	struct point {
		const char *name;
		unsigned int period;
	} points[POINTS];
} families[FAMILIES] = {
	{ "timer", 2000, {
		{ "timer_start", 1 }, { "timer_cancel", 1 },
		{ "timer_expire_entry", 1 }, { "hrtimer_start", 1 } } },
	{ "workqueue", 2000, {
		{ "workqueue_queue_work", 1 }, { "workqueue_activate_work", 1 },
		{ "workqueue_execute_start", 1 }, { "workqueue_execute_end", 1 } } },
	{ "irq", 2000, {
		{ "softirq_raise", 1 }, { "softirq_entry", 1 },
		{ "softirq_exit", 1 }, { "irq_handler_entry", 1 } } },
	{ "sched", 2000, {
		{ "sched_switch", 1 }, { "sched_waking", 1 },
		{ "sched_wakeup", 1 }, { "sched_migrate_task", 1 } } },
	/* The first two come with lockdep, for every lock.  Primes keep out of step with loops. */
	{ "lock", 500, {
		{ "lock_acquire", 53 }, { "lock_release", 59 },
		{ "contention_begin", 1 }, { "contention_end", 1 } } },
	{ "fwpmu", 2000, { { "fwpmu_call", 1 } } },
};

struct traced {
	struct group group;
	const char *point;
	int leader;
	struct ring ring;
	bool sampled;
	uint64_t last[MEMBERS];
};

static struct traced traced[POINTS * DRIVERS * MAX_CPUS], *end = traced;
static unsigned int levels_set;
static int held[FAMILIES * POINTS], nr_held;

static struct traced *next_open(struct traced *t)
{
	while (t < end && !t->group.size)
		t++;
	return t < end ? t : NULL;
}

#define for_each_traced(t) \
	for ((t) = next_open(traced); (t); (t) = next_open((t) + 1))

/* The leader last, since its CPU may have been offline. */
static void close_traced(struct traced *t)
{
	while (t->group.size)
		close(t->group.members[--t->group.size].fd);
	ring_unmap(&t->ring);
	close(t->leader);
	shared->traced_groups[t->group.driver]--;
}

static uint64_t counter_for(enum driver driver, uint64_t index)
{
	switch (driver) {
	case KVM_HV:
		return KVM_LEVEL;
	case HV_24X7:
		return 8 * (1 + index) << 32 | CORE << 16 | 2;
	case HV_GPCI:
		return index << 32 | 0x10;
	case IMC:
		return NEST_OFFSET + 8 * index;
	default:
		return EXTENDED + index;
	}
}

static int open_members(struct traced *t)
{
	struct group *group = &t->group;
	struct perf_event_attr attr = { .size = sizeof(attr), .type = shared->type[group->driver] };

	for (; group->size < MEMBERS; group->size++) {
		struct member *member = &group->members[group->size];

		attr.config = counter_for(group->driver, group->size);
		attr.config1 = group->driver == HV_GPCI ? GPCI_LENGTH : 0;
		*member = (struct member) { .config = attr.config };
		member->fd = event_open(&attr, -1, group->cpu, t->leader);
		if (member->fd < 0)
			return -member->fd;
	}
	return 0;
}

static void open_traced(const struct point *point, uint64_t id, enum driver driver, int cpu)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_TRACEPOINT,
		.config = id,
		.disabled = 1,
		.sample_period = point->period,
		.sample_type = PERF_SAMPLE_READ,
		.read_format = PERF_FORMAT_GROUP,
	};
	unsigned int reload_seq = shared->reload_seq[driver];
	struct traced *t = end++;
	struct group *group = &t->group;
	int err;

	*t = (struct traced) { .point = point->name };
	group->driver = driver;
	group->cpu = cpu;
	group->traced = true;
	note_sequences(group);
	/* A leader of another PMU does not follow its members to their owner. */
	if (reloading(driver) || (!stays_on_its_cpu(group) && owner_of(driver, cpu) != cpu))
		return;

	shared->traced_groups[driver]++;
	t->leader = event_open(&attr, -1, cpu, -1);
	err = t->leader < 0 ? -t->leader : open_members(t);
	group->owner_left = changed_since(&shared->hotplug_seq, group->hotplug_seq);
	if (err && !open_may_fail(group, err, reload_seq))
		wrong("%s under %s: open on CPU %d: %s", driver_names[driver].pmu, point->name, cpu,
		      strerror(err));
	if (err || changed_since(&shared->reload_seq[driver], reload_seq)) {
		close_traced(t);
		return;
	}

	ring_map(&t->ring, t->leader, RING_BYTES);
	group->gaps = account_of(driver, GAPS);
	group->resets = account_of(driver, RESETS);
}

static void let_go(void)
{
	struct traced *t;

	for_each_traced(t)
		if (reloading(t->group.driver))
			close_traced(t);
}

static bool has_point(const struct family *family, const struct point *point)
{
	return point->name && file_text(TRACEPOINT_ID, family->name, point->name);
}

/*
 * Linux patches its code when a tracepoint or the first task gets an event.  If
 * other CPUs run that code just then, QEMU can keep the breakpoint that stood in
 * for it, and the kernel oopses.  So these idle events have it patched beforehand.
 */
void hold_tracepoints(void)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .type = PERF_TYPE_TRACEPOINT, .disabled = 1 };

	for (const struct family *family = families; family < families + FAMILIES; family++) {
		for (int i = 0; i < POINTS; i++) {
			if (!has_point(family, &family->points[i]))
				continue;
			attr.config = file_number(TRACEPOINT_ID, family->name, family->points[i].name);
			held[nr_held] = event_open(&attr, 0, -1, -1);
			if (held[nr_held++] < 0)
				bail("cannot open the tracepoint %s", family->points[i].name);
		}
	}
}

void release_tracepoints(void)
{
	while (nr_held)
		close(held[--nr_held]);
}

static void start_family(const struct family *family)
{
	struct traced *t;

	end = traced;
	for (const struct point *point = family->points; point < family->points + POINTS; point++) {
		uint64_t id;

		if (!has_point(family, point))
			continue;
		id = file_number(TRACEPOINT_ID, family->name, point->name);
		for (int cpu = 0; cpu < cpus; cpu++) {
			run_on(cpu);
			for (enum driver driver = 0; driver < DRIVERS; driver++)
				open_traced(point, id, driver, cpu);
		}
		let_go();
	}

	for_each_traced(t) {
		run_on(t->group.cpu);
		event_ioctl(t->leader, PERF_EVENT_IOC_ENABLE);
		t->group.enabled = true;
	}
	/* Each enable has restarted the groups before it. */
	for_each_traced(t)
		t->group.gap = account_of(t->group.driver, GAPS) != t->group.gaps;
}

/* Does one addition on behalf of @cpu show in that group? */
static bool sees(const struct group *group, int cpu)
{
	if (group->driver == IMC)
		return (group->cpu < cpus / 2) == (cpu < cpus / 2);
	return group->driver != CPUM_CF || group->cpu == cpu;
}

/* In person, so that it does not fall between a stop and a start. */
static void move_counters(int cpu)
{
	struct traced *t;

	run_on(cpu);
	sim_set(driver_names[KVM_HV].model, KVM_LEVEL, 0, 0, level(++levels_set));
	for (int i = 0; i < MEMBERS; i++) {
		uint64_t delta = 1 + pick(1000000);

		for (enum driver driver = HV_24X7; driver < DRIVERS; driver++)
			add_count(driver, counter_for(driver, i), 0, cpu, delta);
		for_each_traced(t) {
			if (t->group.driver == KVM_HV)
				t->group.members[i].want = level(levels_set);
			else if (sees(&t->group, cpu))
				t->group.members[i].want += delta;
		}
	}
}

/* A sample may show an old count, but none that never was. */
static bool is_possible(struct traced *t, const uint64_t *fields)
{
	const uint64_t *values = fields + 2;

	for (uint64_t i = 0; i + 1 < fields[0] && i < MEMBERS; i++) {
		uint64_t got = values[i], want = t->group.members[i].want;

		if (t->group.driver == KVM_HV ? got != level(got) : got < t->last[i] || got > want) {
			wrong("%s under %s on CPU %d: a sample has %" PRIu64 " after %" PRIu64
			      ", with %" PRIu64 " counted", driver_names[t->group.driver].pmu, t->point,
			      t->group.cpu, got, t->last[i], want);
			return false;
		}
		t->last[i] = got;
	}
	return true;
}

static void judge_traced(struct traced *t, struct trace_tally *tally)
{
	const struct perf_event_header *record;
	uint64_t head = t->ring.page->data_head;
	enum tally verdict;

	/* Not to the end: this very loop may be what fills the ring. */
	while (t->ring.page->data_tail < head && (record = ring_next(&t->ring))) {
		if (record->type != PERF_RECORD_SAMPLE)
			continue;
		if (!is_possible(t, (const void *)(record + 1))) {
			close_traced(t);
			return;
		}
		t->sampled = true;
		tally->samples++;
	}

	verdict = judge(&t->group);
	if (verdict == EXACT_KVM_HV)
		tally->exact += t->sampled;
	else if (verdict != LAGGING)
		close_traced(t);
}

static void visit(int number, int cpu)
{
	struct traced *t;

	move_counters(cpu);
	usleep(PAUSE_US);
	let_go();
	for_each_traced(t)
		if (t->group.cpu == cpu)
			judge_traced(t, &shared->traced[number][t->group.driver]);
}

static void take_turn(int number)
{
	unsigned long until;
	time_t deadline;
	struct traced *t;

	start_family(&families[number]);
	for (int cpu = 0; cpu < cpus; cpu++) {
		visit(number, cpu);
		/* While the rings have room, set the sampled events' own timers or work going. */
		set_checkpoint_ms(file_number(CHECKPOINT_MS));
	}

	until = shared->ops + families[number].ops;
	deadline = time(NULL) + TURN_SECONDS;
	do {
		for (int cpu = 0; cpu < cpus; cpu++)
			visit(number, cpu);
	} while (running() && shared->ops < until && time(NULL) < deadline);

	for_each_traced(t) {
		run_on(t->group.cpu);
		close_traced(t);
	}
}

static bool has_family(int number)
{
	for (int i = 0; i < POINTS; i++)
		if (has_point(&families[number], &families[number].points[i]))
			return true;
	return false;
}

static bool is_proven(int number)
{
	for (enum driver driver = 0; driver < DRIVERS; driver++)
		if (!shared->traced[number][driver].exact)
			return false;
	return true;
}

/* A reload or hotplug can spoil a turn, so a family has several to prove itself. */
void trace(void)
{
	time_t start = time(NULL);
	int number;

	/* From now on a level shows that it is one. */
	move_counters(STABLE_CPU);
	for (number = 0; number < FAMILIES; number++) {
		shared->has_family[number] = has_family(number);
		if (!shared->has_family[number])
			continue;
		for (int turn = 0; turn < FIRST_TURNS && running() && !is_proven(number); turn++) {
			/* If the guest hangs, this says under what. */
			diag("after %ld s, sampling from %s", (long)(time(NULL) - start),
			     families[number].name);
			take_turn(number);
		}
	}
	shared->tracing_due = false;

	for (number = 0; running(); number = (number + 1) % FAMILIES)
		if (shared->has_family[number])
			take_turn(number);
}

void report_tracing(void)
{
	for (int number = 0; number < FAMILIES; number++) {
		const char *name = families[number].name;
		unsigned long samples = 0, exact = 0;

		for (enum driver driver = 0; driver < DRIVERS; driver++) {
			samples += shared->traced[number][driver].samples;
			exact += shared->traced[number][driver].exact;
		}
		if (shared->has_family[number])
			ok(is_proven(number), "each PMU sampled from %s tracepoints: %lu samples, %lu exact reads",
			   name, samples, exact);
		else
			skip("this kernel has none", "each PMU sampled from %s tracepoints", name);
	}
}
