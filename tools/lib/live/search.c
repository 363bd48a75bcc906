// SPDX-License-Identifier: GPL-2.0
/*
 * Finding the places that exist.  Nothing lists partitions or their virtual
 * CPUs, and nothing says when one comes.  So an open is the test: of every
 * place at the start, and from then on, a few at each interval, of those that
 * were absent.
 */
#include <unistd.h>

#include "lib/base/progress.h"
#include "lib/live/search.h"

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

/* Open the members that are not open yet, trying @leading before the first.  Returns an errno. */
static int open_members(struct search *search, struct place *place, unsigned int leading, bool sure)
{
	unsigned int limit = search->places->sheet.scope->member_term ? MEMBER_LIMIT : 1, misses = 0;
	size_t known = place->run_count;

	for (size_t i = 0; i < known; i++)
		leading = max(leading, place->runs[i]->member + 1);
	for (unsigned int member = 0; member < limit; member++) {
		bool any = place->run_count;
		int err;

		if (any ? misses >= MEMBER_MISSES && (!known || member >= leading) : member >= leading)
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
	bool far = is_guessing(search) && search->misses >= FAR_MISSES;
	bool running = search->opener->running;
	/* A partition may have given up its first virtual CPUs. */
	unsigned int leading = (far ? 1 : 2) * (running ? 1 : 2);
	int err = open_members(search, place, leading, !running && !far);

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

static void list_spots(struct search *search)
{
	const struct places *places = search->places;
	const struct spot *own = places->sheet.scope->own;

	search->spots.count = 0;
	search->next = 0;
	search->misses = 0;
	if (!search->refused)
		places->sheet.scope->list(places->units[0], search->opener->named, &search->spots);
	else if (own)
		spots_add(&search->spots, own->number, pmu_cpu(places->units[0]), own->id);
}

static void say_why_not(struct search *search, const struct spot *spot, int err)
{
	const struct places *places = search->places;
	const char *refusal = refusal_of(places->units[0], err);
	const char *scope = places->sheet.scope->name;

	if (search->stuck || err == -ENODATA || (err == -EIO && is_guessing(search)))
		return;
	progress_end();
	if (!refusal || search->refused || (places->sheet.scope->guessed && !is_guessing(search))) {
		note("%s: leaving out %s %s: %s", places->sheet.pmu, scope, spot->id,
		     refusal ?: strerror(-err));
		return;
	}
	note("%s: leaving out each %s%s: %s; see 'fwpmu status'", places->sheet.pmu,
	     places->sheet.scope->own ? "other " : "", scope, refusal);
	search->refused = true;
	list_spots(search);
}

void search_all(struct search *search)
{
	const struct places *places = search->places;

	list_spots(search);
	while (search->next < search->spots.count && !search->stuck) {
		struct spot spot = search->spots.item[search->next++];
		int err;

		progress("Opening the counters of %s: %s %s, %zu found", places->sheet.pmu,
			 places->sheet.scope->name, spot.id, places->sheet.count);
		err = open_place(search, &spot);
		if (err)
			say_why_not(search, &spot, err);
	}
	progress_end();
	if (search->stuck)
		note("%s: firmware does not answer: it stays busy or fails, so places may be missing",
		     places->sheet.pmu);
	search->next = 0;
	search->misses = 0;
}

static void revisit(struct search *search, struct place *place)
{
	size_t stride = DIV_ROUND_UP(search->places->sheet.count, MEMBER_CHECKS);

	search->misses = 0;
	for (size_t i = 0; i < place->run_count; i++)
		if (!place->runs[i]->batch)
			run_open(&search->opener->batches, place->runs[i]);
	/* One that comes back may have been started with more. */
	if (search->places->sheet.scope->member_term && !place->reading.gap &&
	    (place->had_gap || !((search->next + search->round) % stride))) {
		open_members(search, place, 0, false);
		place->had_gap = false;
	}
}

void search_some(struct search *search, double seconds)
{
	double round = search->places->sheet.scope->guessed ? ROUND_SECONDS : ROUND_SECONDS / 2;
	/* Each try takes long while firmware is busy, and must not hold up the next reading. */
	double deadline = monotonic_seconds() + max(seconds / 2, 0.1);
	/* Making the next list is one more step. */
	double steps = search->spots.count + 1;

	search->stuck = false;
	search->due = min(search->due + seconds / round * steps, steps);
	for (; search->due >= 1 && !search->stuck && monotonic_seconds() < deadline; search->due--) {
		const struct spot *spot;
		struct place *place;

		if (search->next == search->spots.count) {
			list_spots(search);
			search->round++;
			/* What is new on the list need not wait for the next long interval. */
			search->due += max(search->spots.count + 1 - steps, 0.0);
			continue;
		}
		spot = &search->spots.item[search->next++];
		place = places_find(search->places, spot->number);
		if (place)
			revisit(search, place);
		else
			open_place(search, spot);
	}
}
