// SPDX-License-Identifier: GPL-2.0
/*
 * A log on the simulator.  It is read twice: to check it and find its counters,
 * then to play it.  Counts are added, since rates would leave the totals to the
 * scheduler; on a running machine in small steps, so that they look like rates.
 */
#include <math.h>

#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/player.h"
#include "fwpmu-sim/replay.h"
#include "fwpmu-sim/workload.h"
#include "lib/base/progress.h"
#include "lib/log/read.h"
#include "lib/model/builtin.h"
#include "lib/model/fit.h"
#include "lib/system/event.h"
#include "lib/system/simfs.h"

#define STEP_SECONDS	0.1

/* The counter that one column of one place goes to */
struct target {
	size_t sheet, place, column;	/* in the log */
	struct model_counter counter;	/* in the simulator */
	double weight;			/* what one count of it adds to the column */
	bool level;			/* it is set, not added to */
	double owed;			/* counts, less than half of one between steps */
};

/**
 * struct replay - a log on its way
 * @library: tells which event a figure in a log of watch stands for
 * @seen: by "SHEET PLACE COLUMN"; false for one that is missing, but has been 0 so far
 * @target: those that the machine has
 * @count: how many
 * @missing: how many it lacks
 * @why: for the first of those
 * @folded: the log has more CPUs than the machine
 * @player: the clock
 * @end: of the last interval, on the log's clock
 * @at: the same on the player's
 */
struct replay {
	struct library library;
	json_t *seen;
	struct target *target;
	size_t count, missing;
	char *why;
	bool folded;

	struct player player;
	double end, at;
};

/* One place of the log, on the simulated machine */
struct site {
	const struct sheet *sheet;
	const struct pmu *pmu;
	const struct scope *scope;
	struct spot spot;
};

/* In perf's syntax.  A partition's count goes to its first virtual CPU. */
static char *event_at(const struct site *site, const char *column)
{
	char *terms __autofree = NULL;
	const struct scope *scope = site->scope;

	/* Of a family with many PMUs, the event's name tells which. */
	if (strcmp(site->pmu->base, site->pmu->family->name))
		return xstrdup(column);
	if (scope->terms)
		terms = scope->terms(site->pmu, column, scope->number_term ? NULL : site->spot.id);
	if (terms && scope->number_term)
		append(&terms, ",", "%s=%llu", scope->number_term, site->spot.number);
	return xasprintf("%s/%s/", site->pmu->name, terms ?: column);
}

static const char *site_offers(const struct sheet *sheet, const char *column)
{
	char *text __autofree = event_at(sheet->source, column);
	struct event event;

	char *problem __autofree = event_parse(&event, pmus(), text);

	return problem ? NULL : column;
}

/* perf knows a place only by the CPU that read it, or as a sum; the first one takes a sum. */
static bool find_spot(struct replay *replay, struct site *site, const char *id)
{
	const struct scope *scope = site->scope;
	bool by_cpu = starts_with(id, "CPU"), numbered, found = false;
	struct spots spots = {};
	u64 number = 0;

	numbered = parse_u64(id + (by_cpu ? 3 : 0), &number);
	if (scope->number_term) {
		site->spot.number = !numbered && scope->own ? scope->own->number : number;
		return true;
	}

	scope->list(site->pmu, &(struct numbers){}, &spots);
	for (size_t i = 0; i < spots.count && !found; i++) {
		site->spot = spots.item[i];
		found = by_cpu ? site->spot.cpu == (s64)number :
			!strcasecmp(site->spot.id, id) || (!numbered && !scope->terms);
	}
	if (!found && spots.count && (by_cpu || scope == &cpu_scope)) {
		site->spot = spots.item[number % spots.count];
		replay->folded = true;
		found = true;
	}
	free(spots.item);
	return found;
}

/* Returns NULL, or why the machine has no such place. */
static char *find_site(struct replay *replay, struct site *site, const char *id)
{
	const struct sheet *sheet = site->sheet;
	const struct family *family = family_find(site->sheet->kind);

	site->pmu = family ? pmu_preferred(family) : NULL;
	if (!site->pmu)
		return xasprintf("the machine has no PMU %s", sheet->pmu);
	site->scope = family_scope(family, scope_kind(sheet->scope));
	if (!site->scope || !find_spot(replay, site, sheet->scope->like ? "all" : id))
		return xasprintf("%s has no %s %s", sheet->pmu, sheet->scope->name, id);
	return NULL;
}

/*
 * Where a log has only a figure such as "cycles", the first event of its formula
 * gets it all.  Returns that event, or NULL if the log has it anyway.
 */
static char *event_of_figure(struct replay *replay, struct site *site, struct target *target)
{
	const char *name = site->sheet->events.item[target->column];
	struct sheet machine = {
		.kind = site->sheet->kind, .scope = site->sheet->scope, .machine = site->sheet->machine,
		.offers = site_offers, .source = site,
	};
	struct figure figure;

	char *why __autofree = figure_fit(&figure, &machine, &replay->library, name);
	int logged = machine.events.count ? log_find(site->sheet, machine.events.item[0]) : -1;
	char *event = NULL;

	if (!machine.events.count) {
		event = xstrdup(name);
	} else if (logged < 0 || (size_t)logged == target->column) {
		double *one __autofree = xcalloc(figure.inputs, sizeof(*one));

		one[0] = 1;
		target->weight = figure_value(&figure, one, 1);
		event = xstrdup(machine.events.item[0]);
	}
	if (!why)
		figure_free(&figure);
	strings_free(&machine.events);
	return event;
}

/* One counter is played once: with all its work if the log has that, or else the first part. */
static char *played_elsewhere(const struct log *log, const struct target *target)
{
	const struct sheet *sheet = log->sheet[target->sheet];
	const char *event = sheet->events.item[target->column];

	for (size_t i = 0; sheet->modifiers && i < log->sheet_count; i++)
		if ((i < target->sheet || !log->sheet[i]->modifiers) &&
		    !strcmp(log->sheet[i]->pmu, sheet->pmu) && log->sheet[i]->scope == sheet->scope &&
		    log_find(log->sheet[i], event) >= 0)
			return xasprintf("%s:%s is also there with other modifiers", event,
					 sheet->modifiers);
	return NULL;
}

/* Returns NULL, or why the machine has no such counter. */
static char *add_target(struct replay *replay, const struct log *log, struct target target)
{
	char *column __autofree = NULL;
	char *text __autofree = NULL;
	struct site site = { .sheet = log->sheet[target.sheet] };
	char *problem = played_elsewhere(log, &target) ?:
			find_site(replay, &site, site.sheet->reading[target.place]->id);
	struct event event;

	column = problem ? NULL : event_of_figure(replay, &site, &target);
	if (!column)
		return problem;
	text = event_at(&site, column);
	problem = event_parse(&event, pmus(), text) ?:
		  counter_find(&target.counter, text, site.scope->terms ? 0 : site.spot.cpu) ?:
		  counter_change(&target.counter, COUNTER_GET, 0);
	if (problem) {
		append(&problem, " ", "(%s)", text);
		return problem;
	}
	target.weight *= event.scale;
	target.level = site.pmu->family->levels;
	push(replay->target, replay->count, target);
	return NULL;
}

/* A counter that stays at 0, as most of lshwc's do, need not exist. */
static void meet(struct replay *replay, const struct log *log, struct target target, bool counts)
{
	char key[64], *problem;
	json_t *settled;

	snprintf(key, sizeof(key), "%zu %zu %zu", target.sheet, target.place, target.column);
	settled = json_object_get(replay->seen, key);
	if (settled && (json_is_true(settled) || !counts))
		return;
	problem = add_target(replay, log, target);
	json_object_set_new(replay->seen, key, json_boolean(!problem || counts));
	if (problem && counts && !replay->missing++)
		replay->why = problem;
	else
		free(problem);
}

static void survey(const struct log *log, void *replay)
{
	struct target at = { .weight = 1 };

	for (at.sheet = 0; at.sheet < log->sheet_count; at.sheet++) {
		for (at.place = 0; at.place < log->sheet[at.sheet]->count; at.place++) {
			const struct reading *place = log->sheet[at.sheet]->reading[at.place];

			for (at.column = 0; at.column < place->width; at.column++)
				if (!isnan(place->value[at.column]) && !reading_is_within(place, at.column))
					meet(replay, log, at, place->value[at.column]);
		}
	}
}

/* A share of the interval's counts.  Levels change with its first step. */
static void play_step(struct replay *replay, const struct log *log, double share, bool first)
{
	for_each(t, replay->target, replay->count) {
		const struct sheet *sheet = t->sheet < log->sheet_count ? log->sheet[t->sheet] : NULL;
		double value = sheet && t->place < sheet->count ?
			       reading_value(sheet->reading[t->place], t->column) / t->weight : NAN;
		char *problem;

		if (!(value >= 0 && value < 0x1p63) || (t->level && !first) ||
		    reading_is_within(sheet->reading[t->place], t->column))
			continue;
		t->owed = t->level ? value : t->owed + value * share;
		value = fmax(round(t->owed), 0);
		t->owed -= value;
		problem = value || t->level ?
			  counter_change(&t->counter, t->level ? COUNTER_SET : COUNTER_ADD, value) : NULL;
		if (problem)
			die("%s", problem);
	}
}

static void play(const struct log *log, void *context)
{
	struct replay *replay = context;
	struct player *player = &replay->player;
	double seconds = 0, done = 0, from;

	for (size_t i = 0; i < log->sheet_count; i++)
		seconds = fmax(seconds, sheet_seconds(log->sheet[i]));

	/* Time that the log does not cover passes without counts. */
	replay->at += log->intervals > 1 && log->end > replay->end ? log->end - replay->end : seconds;
	replay->end = log->end;
	from = fmax(replay->at - seconds, 0);
	player_wait(player, from * 1e6);

	while (done < 1) {
		/* A step that came late makes the next one longer. */
		double until = player->stepping ? replay->at :
			       fmax(monotonic_seconds() - player->start, from) + STEP_SECONDS;
		double share = until < replay->at ? (until - from) / (replay->at - from) : 1;

		player_wait(player, fmin(until, replay->at) * 1e6);
		play_step(replay, log, share - done, !done);
		done = share;
	}
	progress("playing the log: %.0f s", replay->at);
}

/* False if it is no log at all */
static bool read_through(const struct log *settings, FILE *file, const char *name,
			 void (*take)(const struct log *log, void *context), struct replay *replay)
{
	struct strings notes __autostrings = {};
	struct log log = *settings;
	char *fault;

	/* perf's "cycles" are those of the processor that is simulated. */
	for_each_family(f)
		if (f->models && pmu_preferred(f))
			log.processor = f;
	log.take = take;
	log.context = replay;
	fault = log_read(&log, file);
	rewind(file);
	progress_end();
	if (fault && log.format)
		die("%s: %s", name, fault);
	if (take == survey && log.format)
		notes_list(&log.notes, &notes);
	for_each(text, notes.item, notes.count)
		note("%s", *text);
	log_free(&log);
	free(fault);
	return log.format;
}

static void prepare(struct replay *replay, const char *name)
{
	char *still __autofree = NULL;
	char *problem;

	if (!replay->count)
		die("%s: the simulated machine has none of its counters%s%s", name,
		    replay->why ? "; " : "", replay->why ?: "");
	if (replay->missing)
		note("leaving out %zu of the log's %zu counters; the first: %s", replay->missing,
		     replay->missing + replay->count, replay->why);
	if (replay->folded)
		note("the log has CPUs that this machine lacks; their counts go to the others");
	problem = workload_find("still", &still) ?: workload_apply(still);
	if (problem)
		die("%s", problem);
	/* No workload holds levels, or counters without a name.  A few cannot have a rate. */
	for (size_t i = 0; i < replay->count; i++)
		free(counter_change(&replay->target[i].counter, COUNTER_RATE, 0));
}

bool replay_log(const struct log *settings, FILE *file, const char *name)
{
	struct replay replay = { .seen = json_object() };
	bool is_log;

	sim_require();
	library_init(&replay.library, &(struct strings){});
	is_log = read_through(settings, file, name, survey, &replay);
	if (is_log) {
		prepare(&replay, name);
		player_start(&replay.player);
		read_through(settings, file, name, play, &replay);
	}
	library_free(&replay.library);
	json_decref(replay.seen);
	free(replay.target);
	free(replay.why);
	return is_log;
}
