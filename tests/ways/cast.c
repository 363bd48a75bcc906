// SPDX-License-Identifier: GPL-2.0
/*
 * The processes of a way.  They share memory and descriptors, so any of them
 * can do anything, and they take turns.
 *
 * The model has to know who has the CPU at each moment.  So they are all on one
 * CPU, and all but the conductor have real-time priority: when the conductor
 * runs again, the other is asleep, and will not be back for a last instruction.
 */
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include "ways.h"

#define STACK_BYTES	(256 * 1024)
#define RT_RUNTIME	"/proc/sys/kernel/sched_rt_runtime_us"

struct actor {
	pid_t pid;
	int cue;
	void (*deed)(void);
	char stack[STACK_BYTES] __attribute__((__aligned__(16)));
};

int stage = -1;
enum role present;

static struct actor cast[ROLES];
static enum role newborn;
static int newborn_flags;
static int rt_runtime;
static atomic_bool remote_done;

static struct errand {
	enum hand hand;
	void (*deed)(void);
	bool may_sleep;
} errand;

static void cue(enum role role, void (*deed)(void))
{
	cast[role].deed = deed;
	if (eventfd_write(cast[role].cue, 1))
		bail("cannot wake a process: %m");
}

static void await_cue(struct actor *actor)
{
	eventfd_t value;

	if (eventfd_read(actor->cue, &value))
		bail("cannot wait for a turn: %m");
}

static int act(void *arg)
{
	struct actor *actor = arg;

	for (;;) {
		await_cue(actor);
		if (!actor->deed)
			return 0;
		actor->deed();
		if (actor == &cast[REMOTE])
			remote_done = true;
		else
			cue(CONDUCTOR, NULL);
	}
}

static void set_real_time(pid_t pid, bool real_time)
{
	struct sched_param param = { .sched_priority = real_time };

	if (sched_setscheduler(pid, real_time ? SCHED_FIFO : SCHED_OTHER, &param))
		bail("cannot set a priority: %m");
}

static void place(enum role role)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(role == REMOTE ? another_cpu(stage) : stage, &set);
	if (sched_setaffinity(cast[role].pid, sizeof(set), &set))
		bail("cannot move a process: %m");
}

int another_cpu(int cpu)
{
	return cpu ? 0 : 1;
}

void gather_on(int cpu)
{
	stage = cpu;
	for (enum role role = 0; role < ROLES; role++)
		if (is_alive(role) && role != REMOTE)
			place(role);
}

static void hand_over(enum role role)
{
	present = role;
	model_settle();
}

void turn(enum role role, void (*deed)(void))
{
	if (role == CONDUCTOR) {
		deed();
	} else {
		hand_over(role);
		cue(role, deed);
		await_cue(&cast[CONDUCTOR]);
		hand_over(CONDUCTOR);
	}
	collect_samples();
}

/* perf has let go of a process before it can be waited for. */
void last_turn(enum role role, void (*deed)(void))
{
	int status;

	hand_over(role);
	cue(role, deed);
	if (waitpid(cast[role].pid, &status, 0) < 0 || status)
		bail("a process has failed");
	cast[role].pid = 0;
	hand_over(CONDUCTOR);
	collect_samples();
}

void dismiss(enum role role)
{
	if (is_alive(role))
		last_turn(role, NULL);
}

static void give_birth(void)
{
	struct actor *actor = &cast[newborn];

	actor->pid = clone(act, actor->stack + STACK_BYTES, newborn_flags, actor);
	if (actor->pid < 0)
		bail("clone: %m");
	set_real_time(actor->pid, true);
}

void spawn(enum role role, enum role parent, bool own_files)
{
	newborn = role;
	newborn_flags = SIGCHLD | CLONE_VM | (own_files ? 0 : CLONE_FILES) |
			(parent == CONDUCTOR ? 0 : CLONE_PARENT);
	turn(parent, give_birth);
}

bool is_alive(enum role role)
{
	return cast[role].pid;
}

pid_t pid_of(enum role role)
{
	return cast[role].pid;
}

/* One of the target, as long as any is left */
static enum role insider(void)
{
	if (is_alive(SUBJECT))
		return SUBJECT;
	if (way.target == ON_CHILDREN && is_alive(CHILD))
		return CHILD;
	return way.target == ON_CGROUP ? RESIDENT : CONDUCTOR;
}

/* The target stays on its CPU, so that perf has to interrupt it. */
static void wait_for_remote(void)
{
	bool gives_way = errand.may_sleep && present != CONDUCTOR;

	/* An open or a close may need the kernel's threads of this CPU. */
	if (gives_way)
		set_real_time(0, false);
	remote_done = false;
	cue(REMOTE, errand.deed);
	while (!remote_done)
		continue;
	if (gives_way)
		set_real_time(0, true);
}

/* All in one turn, or a context switch would fetch what the deed must not lose. */
static void run_errand(void)
{
	work();
	if (errand.hand == AFAR)
		wait_for_remote();
	else
		errand.deed();
	work();
}

static void send(struct errand new)
{
	errand = new;
	if (errand.hand == AFAR)
		place(REMOTE);
	turn(errand.hand == OUTSIDE ? CONDUCTOR : insider(), run_errand);
}

void by_hand(enum hand hand, void (*deed)(void))
{
	send((struct errand) { hand, deed, true });
}

/* A gauge's read that met a context switch could give the level from before. */
void read_by_hand(enum hand hand, void (*deed)(void))
{
	send((struct errand) { hand, deed, false });
}

/* Whoever bails out must not leave the others waiting. */
static void end_all(void)
{
	file_write(RT_RUNTIME, "%d", rt_runtime);
	for (enum role role = ROLES; role--;)
		if (is_alive(role) && cast[role].pid != getpid())
			kill(cast[role].pid, SIGKILL);
}

void cast_init(void)
{
	cast[CONDUCTOR].pid = getpid();
	for (enum role role = 0; role < ROLES; role++) {
		cast[role].cue = eventfd(0, EFD_CLOEXEC);
		if (cast[role].cue < 0)
			bail("eventfd: %m");
	}
	/* A busy host can make a turn look long enough to be throttled. */
	rt_runtime = file_number(RT_RUNTIME);
	file_write(RT_RUNTIME, "-1");
	atexit(end_all);
	gather_on(0);
}
