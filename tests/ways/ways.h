/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WAYS_H
#define WAYS_H

#include "guest.h"
#include "ring.h"

/* main.c: the product */

enum slot { LEAD, FIRST, SECOND, NEIGHBOUR, SLOTS };

struct pmu {
	const char *name, *model;
	enum { COUNTER, GAUGE, SAMPLES } kind;
	bool follows_tasks;
	bool reads_ahead;
	bool calls_only_at_open;
	uint64_t config1, counters[SLOTS];
};

enum target { ON_CPU, ON_TASK, ON_CHILDREN, ON_CGROUP, TARGETS };
enum opener { LIVES, EXITED, PASSED, OPENERS };
enum leader { NO_LEADER, OWN_LEADER, SOFTWARE_LEADER, SAMPLING_LEADER, LEADERS };

/* From where a system call comes: the target, or a stranger on its CPU, or one on another */
enum hand { INSIDE, OUTSIDE, AFAR, HANDS };

struct way {
	const struct pmu *pmu;
	enum target target;
	enum opener opener;
	enum leader leader;
	const struct meanwhile *meanwhile;
	enum hand hand;
};

extern struct way way;

/* This way has failed.  Only its first complaint is shown. */
TAP_PRINTF(1) void wrong(const char *fmt, ...);

/* cast.c: the processes */

enum role {
	CONDUCTOR,	/* main(); a stranger to any task or cgroup that is counted */
	RESIDENT,	/* lives in the cgroup */
	REMOTE,		/* a stranger on another CPU */
	OPENER,
	SUBJECT,	/* the task that is counted, the children's parent, or one of the cgroup */
	CHILD, GRANDCHILD,
	ROLES
};

/* The CPU that all but REMOTE are on, and who runs there now */
extern int stage;
extern enum role present;

void cast_init(void);
void gather_on(int cpu);
int another_cpu(int cpu);
void spawn(enum role role, enum role parent, bool own_files);
bool is_alive(enum role role);
pid_t pid_of(enum role role);
void dismiss(enum role role);
/* These return when @deed is done and its doer is off the CPU. */
void turn(enum role role, void (*deed)(void));
void last_turn(enum role role, void (*deed)(void));
/* Whoever has the stage meanwhile works just before and just after. */
void by_hand(enum hand hand, void (*deed)(void));
void read_by_hand(enum hand hand, void (*deed)(void));

/* model.c: what perf's manual page and ours make of it all */

struct member {
	int fd;
	bool open, on, grouped;
	bool ours;
	bool late;		/* opened after the children were born */
	bool ended;		/* with its CPU */
	int cpu;		/* or -1 */
	uint64_t want;
	uint64_t seen;		/* at the last read; or the sum of the samples so far */
	struct ring ring;
};

extern struct member members[SLOTS];

static inline struct member *next_open(struct member *member)
{
	while (member < members + SLOTS && !member->open)
		member++;
	return member < members + SLOTS ? member : NULL;
}

#define for_each_member(member) \
	for ((member) = next_open(members); (member); (member) = next_open((member) + 1))

static inline uint64_t counter_of(const struct member *member)
{
	return way.pmu->counters[member - members];
}

void model_begin(unsigned int seed);
void model_end(void);
bool is_counting(const struct member *member);
/* Call it when events have been switched on or reset, or somebody else has the CPU. */
void model_settle(void);
void model_reset(struct member *member);
/* Whoever is present makes every counter move. */
void work(void);
/* The same, but the caller has to see that the simulator gets these commands. */
#define COMMAND_MAX 80
void plan_work(char commands[SLOTS][COMMAND_MAX]);

/* events.c: opening, switching and closing */

void events_init(int cgroup_dir);
/* Returns 0 or the errno of the first refusal. */
int open_events(void);
enum newcomer { NEW_SOFTWARE, NEW_OWN, NEW_PINNED, NEW_PINNED_ON_CPU, NEW_SIBLING };
void open_newcomer(enum newcomer newcomer);
void open_exec_neighbour(void);
void switch_member(struct member *member, bool on);
void switch_all(bool on);
void close_member(struct member *member);
void close_events(void);

/* reads.c */

/* Which step a complaint is about */
extern const char *moment;

void read_all(void);
void read_each_way(enum hand hand);
void read_and_forget(void);
void collect_samples(void);

/* meanwhile.c */

struct meanwhile {
	const char *name;
	void (*happen)(void);
	enum {
		NEAR		= 1 << 0,	/* also from OUTSIDE */
		FAR		= 1 << 1,	/* and from AFAR, which emulation makes slow */
		NEEDS_LEADER	= 1 << 2,
		NEEDS_NO_HEIRS	= 1 << 3,
		NEEDS_SOFTWARE	= 1 << 4,	/* a running neighbour from the start */
		NEEDS_OWN	= 1 << 5,
		HOTPLUG		= 1 << 6,
		FAILING		= 1 << 7,
	} flags;
};

extern const struct meanwhile meanwhiles[];

/* play.c */

/* Up to Linux 6.1, PMUs that follow tasks share a context with perf's software events. */
extern bool shared_sw_context;

void play_init(void);
void play_end(void);
bool can_go_offline(int cpu);
/* Of the PMU's cpumask, or 0 */
uint64_t owner_mask(void);
void all_work(void);
void play(unsigned int seed);
void expect_refusal(int err);

#endif /* WAYS_H */
