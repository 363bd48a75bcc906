// SPDX-License-Identifier: GPL-2.0
/* Each way of learning a count, and its comparison with the model. */
#include <endian.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#include "ways.h"

#define DIAG_SET_MARK	0xfeef
#define DIAG_EXTENDED	3
#define FIRST_EXTENDED	128

const char *moment;

static const char *const slot_names[SLOTS] = { "leader", "first", "second", "neighbour" };

static void complain(const struct member *member, const char *how, uint64_t got)
{
	wrong("%s, %s of the %s: got %" PRIu64 ", want %" PRIu64, moment, how,
	      slot_names[member - members], got, member->want);
}

/* The count of a cpum_cf_diag event is its number of stops, which the model does not know. */
static bool has_count(const struct member *member)
{
	return member->ours && way.pmu->kind != SAMPLES;
}

/*
 * Returns false if it is worth another read.  A value that was read ahead is
 * one that the counter has had, and is used just once.
 */
static bool judge(struct member *member, const char *how, uint64_t got, bool may_be_old)
{
	if (!has_count(member))
		return true;
	if (may_be_old && way.pmu->reads_ahead && is_counting(member) &&
	    got >= member->seen && got < member->want)
		return false;
	if (got != member->want)
		complain(member, how, got);
	member->seen = got;
	return true;
}

static void read_singly(void)
{
	struct member *member;

	for_each_member(member) {
		if (member == &members[LEAD])
			continue;
		if (!judge(member, "read", event_read(member->fd), true))
			judge(member, "second read", event_read(member->fd), false);
	}
}

/* @fields has the layout of PERF_FORMAT_GROUP.  Returns as judge() does. */
static bool judge_group(const uint64_t *fields, const char *how, bool may_be_old)
{
	struct member *member;
	uint64_t count = 0;
	bool fresh = true;

	/* perf breaks up the groups of a CPU that goes offline. */
	if (members[LEAD].ended)
		return judge(&members[LEAD], how, fields[1], false);

	for_each_member(member)
		if ((member == &members[LEAD] || member->grouped) && ++count <= fields[0])
			fresh &= judge(member, how, fields[count], may_be_old);
	if (count != fields[0])
		wrong("%s, %s: %" PRIu64 " members for %" PRIu64, moment, how, fields[0], count);
	return fresh;
}

static void read_group(void)
{
	uint64_t fields[1 + SLOTS];

	if (!members[LEAD].open)
		return;
	if (read(members[LEAD].fd, fields, sizeof(fields)) <= 0)
		wrong("%s, group read: %m", moment);
	else
		judge_group(fields, "group read", false);
}

/* Returns the group's values as the sample of a page fault has them. */
static const uint64_t *provoke_sample(struct ring *ring)
{
	char *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	const struct perf_event_header *record;

	if (page == MAP_FAILED)
		bail("mmap: %m");
	while (ring_next(ring))
		continue;
	__atomic_store_n(page, 1, __ATOMIC_SEQ_CST);
	munmap(page, 1);

	while ((record = ring_next(ring))) {
		const uint64_t *fields = (const void *)(record + 1);

		if (record->type == PERF_RECORD_SAMPLE && fields[0] == (uintptr_t)page)
			return fields + 1;
	}
	wrong("%s: the leader took no sample", moment);
	return NULL;
}

static void read_by_sample(void)
{
	struct member *leader = &members[LEAD];
	const uint64_t *fields;

	if (!leader->ring.page || !is_counting(leader))
		return;
	fields = provoke_sample(&leader->ring);
	if (!fields || judge_group(fields, "sample", true))
		return;
	fields = provoke_sample(&leader->ring);
	if (fields)
		judge_group(fields, "second sample", false);
}

/* The data is big-endian, and 4-byte aligned. */
static uint64_t count_in_sample(const uint8_t *raw, uint64_t counter)
{
	unsigned int set = counter < FIRST_EXTENDED ? 0 : DIAG_EXTENDED;
	struct { uint16_t mark, set, count, zero; } head;
	uint64_t value;

	for (;; raw += sizeof(head) + sizeof(value) * be16toh(head.count)) {
		memcpy(&head, raw, sizeof(head));
		if (be16toh(head.mark) != DIAG_SET_MARK)
			return 0;
		if (be16toh(head.set) == set)
			break;
	}
	memcpy(&value, raw + sizeof(head) + sizeof(value) * (counter % FIRST_EXTENDED), sizeof(value));
	return be64toh(value);
}

static void sum_samples(struct member *member)
{
	const struct perf_event_header *record;

	while ((record = ring_next(&member->ring))) {
		if (record->type == PERF_RECORD_SAMPLE)
			member->seen += count_in_sample((const uint8_t *)(record + 1) + sizeof(uint32_t),
							counter_of(member));
		else if (record->type == PERF_RECORD_LOST)
			wrong("%s: the test's ring is too small", moment);
	}
}

/* After each turn, so that small rings will do. */
void collect_samples(void)
{
	struct member *member;

	for_each_member(member)
		if (member->ours && member->ring.page)
			sum_samples(member);
}

/* An event that still counts owes the time since its last stop. */
static void judge_samples(void)
{
	struct member *member;

	collect_samples();
	for_each_member(member)
		if (member->ours && member->ring.page &&
		    (is_counting(member) ? member->seen > member->want : member->seen != member->want))
			complain(member, "samples", member->seen);
}

void read_all(void)
{
	read_group();
	read_singly();
	judge_samples();
}

/* No kind of read gets to live on what another has fetched. */
void read_each_way(enum hand hand)
{
	read_by_hand(hand, read_singly);
	/* A page fault elsewhere is none of the leader's business. */
	if (way.leader == SAMPLING_LEADER && hand != AFAR)
		read_by_hand(hand, read_by_sample);
	if (members[LEAD].open)
		read_by_hand(hand, read_group);
	judge_samples();
}

/* For when firmware fails, and a read may give an old count. */
void read_and_forget(void)
{
	struct member *member;

	for_each_member(member)
		event_read(member->fd);
}
