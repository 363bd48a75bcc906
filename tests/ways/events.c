// SPDX-License-Identifier: GPL-2.0
/*
 * Opening, switching and closing the events of a way.  FIRST and SECOND are
 * always ours, and are in a group if there is a leader.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "ways.h"

#define DIAG_CONFIG	0xbc000
#define DIAG_RING	(64 * 1024)
#define LONG_DIAG_RING	(1024 * 1024)	/* for a turn with many context switches */

static int cgroup;
static int sockets[2] = { -1, -1 };
static int refusal;
static int exec_neighbour = -1;
static bool siblings_stay_off;

static struct perf_event_attr software_attr(void)
{
	return (struct perf_event_attr) {
		.size = sizeof(struct perf_event_attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_PAGE_FAULTS,
	};
}

static struct perf_event_attr own_attr(const struct member *member)
{
	static const struct pmu *pmu;
	static struct perf_event_attr blank;
	struct perf_event_attr attr;

	if (pmu != way.pmu) {
		pmu = way.pmu;
		blank = event_attr(pmu->name, 0, 0);
		blank.disabled = 0;
	}
	attr = blank;
	attr.config = counter_of(member);
	attr.config1 = way.pmu->config1;
	if (pmu->kind == SAMPLES) {
		attr.config = DIAG_CONFIG;
		attr.sample_period = 1;
		attr.sample_type = PERF_SAMPLE_RAW;
	}
	return attr;
}

/* perf maps no ring for an inherited event, unless it is bound to a CPU. */
static int cpu_to_open_on(void)
{
	if (way.target == ON_TASK || (way.target == ON_CHILDREN && way.pmu->kind != SAMPLES))
		return -1;
	return stage;
}

static int open_on_target(struct perf_event_attr *attr, int group)
{
	pid_t pid = way.target == ON_CPU ? -1 : pid_of(SUBJECT);
	unsigned long flags = PERF_FLAG_FD_CLOEXEC;

	if (way.target == ON_CGROUP) {
		pid = cgroup;
		flags |= PERF_FLAG_PID_CGROUP;
	}
	attr->inherit = way.target == ON_CHILDREN;
	return syscall(SYS_perf_event_open, attr, pid, cpu_to_open_on(), group, flags);
}

static void open_member(struct member *member, struct perf_event_attr attr, bool grouped)
{
	int fd = open_on_target(&attr, grouped ? members[LEAD].fd : -1);

	if (fd < 0) {
		refusal = refusal ?: errno;
		return;
	}
	*member = (struct member) {
		.fd = fd,
		.open = true,
		.on = !attr.disabled,
		.grouped = grouped,
		.ours = attr.type != PERF_TYPE_SOFTWARE,
		.late = is_alive(CHILD),
		.cpu = cpu_to_open_on(),
	};
	model_settle();
}

/* A page fault is a sample on demand.  Before Linux 6.12 an inherited one cannot read. */
static bool leader_reads(void)
{
	return way.leader == SAMPLING_LEADER && way.target != ON_CHILDREN;
}

static void open_leader(void)
{
	struct perf_event_attr attr = way.leader == OWN_LEADER ? own_attr(members) : software_attr();

	attr.disabled = 1;
	attr.read_format = PERF_FORMAT_GROUP;
	if (way.leader == SAMPLING_LEADER) {
		attr.sample_period = 1;
		attr.sample_type = PERF_SAMPLE_ADDR | (leader_reads() ? PERF_SAMPLE_READ : 0);
	}
	open_member(&members[LEAD], attr, false);
}

static void open_members(void)
{
	struct member *neighbour = &members[NEIGHBOUR];
	bool grouped = way.leader != NO_LEADER;
	struct perf_event_attr attr;

	if (grouped)
		open_leader();
	for (enum slot slot = FIRST; slot <= SECOND && !refusal; slot++) {
		attr = own_attr(&members[slot]);
		attr.disabled = !grouped;
		open_member(&members[slot], attr, grouped);
	}
	if (way.meanwhile->flags & (NEEDS_OWN | NEEDS_SOFTWARE)) {
		attr = way.meanwhile->flags & NEEDS_OWN ? own_attr(neighbour) : software_attr();
		attr.disabled = 1;
		open_member(neighbour, attr, false);
	}
}

/* Sends a descriptor, or for -1 receives one. */
static int pass(int fd)
{
	union {
		struct cmsghdr head;
		char space[CMSG_SPACE(sizeof(fd))];
	} control = {
		.head = {
			.cmsg_len = CMSG_LEN(sizeof(fd)),
			.cmsg_level = SOL_SOCKET,
			.cmsg_type = SCM_RIGHTS,
		},
	};
	struct msghdr message = { .msg_control = &control, .msg_controllen = sizeof(control) };

	memcpy(CMSG_DATA(&control.head), &fd, sizeof(fd));
	if (fd < 0 ? recvmsg(sockets[1], &message, MSG_CMSG_CLOEXEC) : sendmsg(sockets[0], &message, 0))
		bail("cannot pass a descriptor: %m");
	memcpy(&fd, CMSG_DATA(&control.head), sizeof(fd));
	return fd;
}

/* For a kernel without sockets, such as the debug kernel */
static int take_from_opener(int fd)
{
	int opener = syscall(SYS_pidfd_open, pid_of(OPENER), 0);

	fd = syscall(SYS_pidfd_getfd, opener, fd, 0);
	if (fd < 0)
		bail("cannot take a descriptor: %m");
	close(opener);
	return fd;
}

static void open_and_send(void)
{
	struct member *member;

	open_members();
	for_each_member(member)
		if (sockets[0] >= 0)
			pass(member->fd);
}

static void close_own_copies(void)
{
	struct member *member;

	for_each_member(member)
		close(member->fd);
}

static void open_elsewhere(void)
{
	struct member *member;
	int received[SLOTS];

	spawn(OPENER, CONDUCTOR, true);
	turn(OPENER, open_and_send);
	for_each_member(member)
		received[member - members] = sockets[0] < 0 ? take_from_opener(member->fd) : pass(-1);
	turn(OPENER, close_own_copies);
	for_each_member(member)
		member->fd = received[member - members];
}

static void map_ring(struct member *member)
{
	if (member->ours && way.pmu->kind == SAMPLES)
		ring_map(&member->ring, member->fd,
			 way.meanwhile->flags & HOTPLUG ? LONG_DIAG_RING : DIAG_RING);
	else if (member == &members[LEAD] && leader_reads())
		ring_map(&member->ring, member->fd, getpagesize());
}

int open_events(void)
{
	struct member *member;

	refusal = 0;
	if (way.opener == PASSED) {
		open_elsewhere();
	} else if (way.opener == EXITED) {
		spawn(OPENER, CONDUCTOR, false);
		turn(OPENER, open_members);
		dismiss(OPENER);
	} else {
		open_members();
	}
	for_each_member(member)
		map_ring(member);
	return refusal;
}

/*
 * From Linux 6.12 on, perf reschedules only the PMU of the event that is enabled.
 * Under a leader of another software PMU that is not where the group is, so the
 * event stays off the CPU.  Two of perf's own PMUs show whether this kernel does so.
 */
static bool probe_siblings(void)
{
	struct perf_event_attr attr = software_attr();
	int leader = event_open(&attr, -1, stage, -1), sibling;
	uint64_t ns;

	attr.config = PERF_COUNT_SW_CPU_CLOCK;
	attr.disabled = 1;
	sibling = event_open(&attr, -1, stage, leader);
	event_ioctl(sibling, PERF_EVENT_IOC_ENABLE);
	ns = event_read(sibling);
	close(sibling);
	close(leader);
	return !ns;
}

/* No driver is called, so none can help it.  Users have to restart the leader. */
static void help_sibling_on(const struct member *member)
{
	if (siblings_stay_off && member->grouped && !members[LEAD].ours && way.pmu->follows_tasks) {
		event_ioctl(members[LEAD].fd, PERF_EVENT_IOC_DISABLE);
		event_ioctl(members[LEAD].fd, PERF_EVENT_IOC_ENABLE);
	}
}

/* It counts from the open, unless it needs a ring first. */
void open_newcomer(enum newcomer newcomer)
{
	struct member *member = &members[NEIGHBOUR];
	bool software = newcomer == NEW_SOFTWARE || newcomer == NEW_PINNED_ON_CPU;
	struct perf_event_attr attr = software ? software_attr() : own_attr(member);

	attr.pinned = newcomer == NEW_PINNED || newcomer == NEW_PINNED_ON_CPU;
	attr.disabled = !software && way.pmu->kind == SAMPLES;
	if (newcomer == NEW_PINNED_ON_CPU) {
		member->fd = event_open(&attr, -1, stage, -1);
		member->open = member->fd >= 0;
		refusal = member->open ? 0 : -member->fd;
	} else {
		open_member(member, attr, newcomer == NEW_SIBLING);
	}
	if (refusal) {
		wrong("another event does not open: %s", strerror(refusal));
		return;
	}
	map_ring(member);
	if (attr.disabled)
		switch_member(member, true);
	else
		help_sibling_on(member);
}

/* Makes perf reschedule the subject's events in the middle of its exec. */
void open_exec_neighbour(void)
{
	struct perf_event_attr attr = software_attr();

	attr.disabled = 1;
	attr.enable_on_exec = 1;
	exec_neighbour = event_open(&attr, pid_of(SUBJECT), -1, -1);
	if (exec_neighbour < 0)
		bail("cannot open a software event: %s", strerror(-exec_neighbour));
}

void switch_member(struct member *member, bool on)
{
	event_ioctl(member->fd, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE);
	if (on)
		help_sibling_on(member);
	member->on = on;
	model_settle();
}

/* As perf stat does: the leaders only. */
void switch_all(bool on)
{
	struct member *member;

	for_each_member(member)
		if (!member->grouped && !member->ended)
			switch_member(member, on);
}

void close_member(struct member *member)
{
	/* A mapping would keep the event open. */
	ring_unmap(&member->ring);
	close(member->fd);
	member->open = false;
	if (member == &members[LEAD])
		for_each_member(member)
			member->grouped = false;
}

/* The leader last: if its CPU has been offline, perf's core allows no other order. */
void close_events(void)
{
	for (enum slot slot = SLOTS; slot--;)
		if (members[slot].open)
			close_member(&members[slot]);
	if (exec_neighbour >= 0)
		close(exec_neighbour);
	exec_neighbour = -1;
}

void events_init(int cgroup_dir)
{
	struct perf_event_attr attr = software_attr();

	cgroup = cgroup_dir;
	if (socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, sockets)) {
		diag("this kernel has no sockets, so descriptors pass through pidfd_getfd()");
		sockets[0] = -1;
	}

	/* Else Linux patches its own code for each way, which is slow under emulation. */
	attr.disabled = 1;
	if (event_open(&attr, pid_of(REMOTE), -1, -1) < 0)
		bail("cannot open a software event");

	siblings_stay_off = probe_siblings();
	if (siblings_stay_off)
		diag("this kernel starts no sibling of a running software leader: restarting those");
}
