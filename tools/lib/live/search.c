// SPDX-License-Identifier: GPL-2.0
/*
 * Finding the places that exist.  Nothing says when one comes, and an open is
 * the test: of every place at the start, and from then on, a few at each
 * interval, of those that were absent.  Where a driver lists the partitions, only
 * those are tried, and what is new on its list at once.
 */
#include <unistd.h>

#include "lib/base/progress.h"
#include "lib/live/search.h"
#include "lib/pmu/list.h"

/* A round over places that are listed takes half as long, since the list may be as old. */
#define ROUND_SECONDS		20
/* Places that a round asks for new members */
#define MEMBER_CHECKS		32

#define MEMBER_LIMIT		2048
/* Members in a row that must be absent before no more are tried */
#define MEMBER_MISSES		2
/* An id so far past the last one that exists is unlikely, and gets fewer tries. */
#define FAR_MISSES		32
/* Opens that must fail, while firmware answers others, before their place is absent */
#define REFUSALS		3

/* Reads of a driver's list that may fail in a row, and intervals in which a newcomer is tried */
#define ROLL_TRIES		4
#define LISTED_TRIES		3

#define FIRMWARE_WAIT_SECONDS	1
#define FIRMWARE_PAUSE_US	50000

/* For files, trial opens, and a small group that is opened again */
#define SPARE_DESCRIPTORS	100

void opener_init(struct opener *opener, const struct numbers *named)
{
	*opener = (struct opener){
		.named = named, .limit = raise_file_limit(), .needed = SPARE_DESCRIPTORS
	};
}

static char *limit_text(const struct opener *opener, u64 needed)
{
	return xasprintf("this takes %llu open files, and their hard limit is %llu: raise it with 'ulimit -Hn' or systemd's LimitNOFILE=, or watch less with --lpar or --pmu",
			 needed, opener->limit);
}

void opener_check(const struct opener *opener)
{
	if (opener->needed > opener->limit)
		die("%s", limit_text(opener, opener->needed));
}

/* Past the limit, a first search goes on without opening, to learn how much it takes. */
static int open_once(struct opener *opener, struct run *run)
{
	bool fits = opener->needed + run->count <= opener->limit;
	int err = fits ? run_open(&opener->batches, run) : run_try(run);

	if (err)
		return err;
	if (!fits && opener->running) {
		char *text __autofree = limit_text(opener, opener->needed + run->count);

		if (!opener->past_limit)
			note("leaving out what is new: %s", text);
		opener->past_limit = true;
		return -EMFILE;
	}
	opener->needed += run->count;
	return 0;
}

/* Returns -EIO only for a run that is absent, and -EBUSY if firmware does not answer. */
static int open_surely(struct opener *opener, struct run *run)
{
	const struct pmu *pmu = run->counter[0].event.pmu;
	double deadline = monotonic_seconds() + FIRMWARE_WAIT_SECONDS;
	unsigned int refusals = 0;

	for (;;) {
		int err = open_once(opener, run);

		if (err != -EIO && err != -EBUSY)
			return err;
		if (err == -EIO && pmu->family->answers && (refusals || pmu->family->answers(pmu))) {
			if (++refusals == REFUSALS)
				return err;
			continue;
		}
		if (monotonic_seconds() > deadline)
			return -EBUSY;
		usleep(FIRMWARE_PAUSE_US);
	}
}

/* A member exists if its first run opens.  Another that does not stays closed, as a gap. */
static int open_member(struct search *search, struct place *place, unsigned int member, bool sure)
{
	size_t first = place_add_member(search->places, place, member);

	for (size_t i = first; i < place->run_count; i++) {
		struct run *run = place->runs[i];
		int err = sure ? open_surely(search->opener, run) : open_once(search->opener, run);

		if (!search->opener->running)
			check_permission(err);
		search->stuck |= err == -EBUSY;
		if (err && i == first) {
			place_truncate(place, first);
			return err;
		}
		if (err)
			search->opener->needed += run->count;
	}
	return first < place->run_count ? 0 : -ENODATA;
}

/*
 * Open the members that are not open yet, trying @leading before the first.  Returns an
 * errno.  That a list numbers them as the counters do is only likely, so more are tried.
 */
static int open_members(struct search *search, struct place *place, const struct spot *spot,
			unsigned int leading, bool sure)
{
	unsigned int limit = search->places->sheet.scope->member_term ? MEMBER_LIMIT : 1, misses = 0;
	size_t known = place->run_count;

	for (size_t i = 0; i < known; i++)
		leading = max(leading, place->runs[i]->member + 1);
	for (unsigned int member = 0; member < limit; member++) {
		bool any = place->run_count;
		int err;

		if (member >= spot->reach &&
		    (any ? misses >= MEMBER_MISSES && (!known || member >= leading) : member >= leading))
			break;
		if (known && place_has_member(place, member)) {
			misses = 0;
			continue;
		}
		/* A miss may be a failed call.  That costs a count where it ends a row of hits. */
		err = open_member(search, place, member, !misses && (sure || (any && !known)));
		if (err && err != -EIO)
			return err;
		misses = err ? misses + 1 : 0;
	}
	return place->run_count ? 0 : -EIO;
}

static bool is_guessing(const struct search *search)
{
	return search->places->sheet.scope->guessed && !search->opener->named->count &&
	       !search->refused;
}

static int open_place(struct search *search, const struct spot *spot)
{
	struct place *place = place_new(search->places, spot);
	bool far = is_guessing(search) && !search->listed && search->misses >= FAR_MISSES;
	bool running = search->opener->running;
	/* A partition may have given up its first virtual CPUs. */
	unsigned int leading = (far ? 1 : 2) * (running ? 1 : 2);
	int err = open_members(search, place, spot, leading, !running && !far);

	search->misses = place->run_count ? 0 : search->misses + 1;
	if (!place->run_count) {
		place_free(place);
		return err;
	}

	places_add(search->places, place);
	/* Some of its members may be missing. */
	place->had_gap = err;
	if (err && err != -EBUSY && !running) {
		progress_end();
		die("cannot open the events of %s for %s %s: %s; see 'fwpmu status'",
		    search->places->sheet.pmu, search->places->sheet.scope->name, spot->id,
		    strerror(-err));
	}
	return 0;
}

/* The list takes a dozen calls, and fails if one does. */
static int take_roll(const struct search *search, struct spots *roll)
{
	const struct places *places = search->places;
	int err = -EIO;

	if (!places->sheet.scope->guessed || search->refused)
		return -ENOENT;
	for (int i = 0; i < ROLL_TRIES && err == -EIO; i++)
		err = partitions_roll(places->units[0], places->sheet.scope->member_term, roll);
	return err;
}

/* Lists hardly change, so it is most likely at @hint. */
static const struct spot *find_spot(const struct spots *spots, u64 number, size_t hint)
{
	if (hint < spots->count && spots->item[hint].number == number)
		return &spots->item[hint];
	for_each(spot, spots->item, spots->count)
		if (spot->number == number)
			return spot;
	return NULL;
}

/* Returns as partitions_roll().  If that fails, its last list stands. */
static int list_spots(struct search *search)
{
	const struct numbers *named = search->opener->named;
	const struct scope *scope = search->places->sheet.scope;
	const struct pmu *pmu = search->places->units[0];
	struct spots roll = {}, spots = {};
	int err = take_roll(search, &roll), cpu = pmu_cpu(pmu);

	if (err && search->listed && !search->refused)
		return err;
	search->listed = !err;
	if (search->refused && scope->own)
		spots_add(&spots, scope->own->number, cpu, scope->own->id);
	else if (!search->refused && (err || named->count))
		scope->list(pmu, named, &spots);
	for (size_t i = 0; !named->count && i < roll.count; i++)
		spots_add(&spots, roll.item[i].number, cpu, NULL);

	for (size_t i = 0; !err && i < spots.count; i++) {
		struct spot *spot = &spots.item[i];
		const struct spot *now = find_spot(&roll, spot->number, i);
		const struct spot *before = find_spot(&search->spots, spot->number, i);

		spot->listed = now ? now->listed : 0;
		spot->reach = now ? now->reach : 0;
		if (before && before->listed == spot->listed && before->reach == spot->reach)
			spot->tries = before->tries;
	}
	free(roll.item);
	free(search->spots.item);
	search->spots = spots;
	return err;
}

static int begin_round(struct search *search)
{
	search->next = 0;
	search->misses = 0;
	return search->listed ? 0 : list_spots(search);
}

static void leave_others_out(struct search *search, const char *refusal)
{
	const struct sheet *sheet = &search->places->sheet;

	note("%s: leaving out each %s%s: %s; see 'fwpmu status'", sheet->pmu,
	     sheet->scope->own ? "other " : "", sheet->scope->name, refusal);
	search->refused = true;
	search->listed = false;
	begin_round(search);
}

static void say_why_not(struct search *search, const struct spot *spot, int err)
{
	const struct places *places = search->places;
	const char *refusal = refusal_of(places->units[0], err);

	if (search->stuck || err == -ENODATA || (err == -EIO && is_guessing(search)))
		return;
	progress_end();
	if (!refusal || search->refused || (places->sheet.scope->guessed && !is_guessing(search)))
		note("%s: leaving out %s %s: %s", places->sheet.pmu, places->sheet.scope->name, spot->id,
		     refusal ?: err == -EIO && search->listed && !spot->listed ? "there is none" :
										 strerror(-err));
	else
		leave_others_out(search, refusal);
}

/* A place may be on the list a moment before it can be counted, or never be. */
static void note_try(const struct search *search, struct spot *spot)
{
	const struct place *place = places_find(search->places, spot->number);
	bool whole = place && place_members(place) >= spot->listed;

	for (size_t i = 0; whole && i < place->run_count; i++)
		whole = place->runs[i]->batch || place->runs[i]->member >= spot->reach;
	spot->tries = whole ? LISTED_TRIES : spot->tries + 1;
}

void search_all(struct search *search)
{
	const struct places *places = search->places;

	/* The list needs the same permission as other partitions' counters. */
	if (begin_round(search) == -EPERM && is_guessing(search)) {
		check_permission(-EPERM);
		leave_others_out(search, refusal_of(places->units[0], -EACCES));
	}
	while (search->next < search->spots.count && !search->stuck) {
		struct spot *spot = &search->spots.item[search->next++];
		int err;

		progress("Opening the counters of %s: %s %s, %zu found", places->sheet.pmu,
			 places->sheet.scope->name, spot->id, places->sheet.count);
		err = open_place(search, spot);
		note_try(search, spot);
		if (err)
			say_why_not(search, spot, err);
	}
	progress_end();
	if (search->stuck)
		note("%s: firmware does not answer: it stays busy or fails, so places may be missing",
		     places->sheet.pmu);
	search->next = 0;
	search->misses = 0;
}

/* @changed: firmware lists it anew, or with other members. */
static void visit(struct search *search, const struct spot *spot, bool changed)
{
	size_t stride = DIV_ROUND_UP(search->places->sheet.count, MEMBER_CHECKS);
	struct place *place = places_find(search->places, spot->number);
	bool due;

	if (!place) {
		open_place(search, spot);
		return;
	}

	search->misses = 0;
	for (size_t i = 0; i < place->run_count; i++)
		if (!place->runs[i]->batch)
			run_open(&search->opener->batches, place->runs[i]);
	/* One that comes back may have been started with more. */
	due = place->had_gap || (!spot->listed && !((search->next + search->round) % stride));
	if (search->places->sheet.scope->member_term && (changed || (due && !place->reading.gap))) {
		open_members(search, place, spot, 0, false);
		place->had_gap = false;
	}
}

static void follow_roll(struct search *search)
{
	list_spots(search);
	for_each(spot, search->spots.item, search->spots.count) {
		if (!spot->listed || spot->tries >= LISTED_TRIES || search->stuck)
			continue;
		visit(search, spot, true);
		note_try(search, spot);
	}
}

void search_some(struct search *search, double seconds)
{
	bool guessed = search->places->sheet.scope->guessed && !search->listed;
	/* Each try takes long while firmware is busy, and must not hold up the next reading. */
	double deadline = monotonic_seconds() + max(seconds / 2, 0.1), steps;

	search->stuck = false;
	if (search->listed)
		follow_roll(search);

	/* Making the next list is one more step. */
	steps = search->spots.count + 1;
	search->due = min(search->due + seconds / ROUND_SECONDS * (guessed ? 1 : 2) * steps, steps);
	for (; search->due >= 1 && !search->stuck && monotonic_seconds() < deadline; search->due--) {
		if (search->next < search->spots.count) {
			visit(search, &search->spots.item[search->next++], false);
			continue;
		}
		begin_round(search);
		search->round++;
		/* What is new on the list need not wait for the next long interval. */
		search->due += max(search->spots.count + 1 - steps, 0.0);
	}
}
