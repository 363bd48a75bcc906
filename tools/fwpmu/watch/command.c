// SPDX-License-Identifier: GPL-2.0
/* fwpmu watch: views, metrics and events at an interval. */
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>

#include "fwpmu/watch/output.h"
#include "lib/base/progress.h"
#include "lib/command/command.h"
#include "lib/model/builtin.h"
#include "lib/model/names.h"
#include "lib/pmu/list.h"

static struct {
	struct strings pmus, views, metrics, events, files, lpar_lists;
	struct numbers lpars;
	enum division by;
	double interval;
	u64 count;		/* 0 for no end */
	const char *prometheus, *names;
	bool csv, json;
} watch = { .by = BY_PROCESSOR };

/* As in perf, commas divide each of an option's values, but not between an event's slashes. */
static void split_lists(struct strings *list, const char *option)
{
	struct strings values __autostrings = *list;

	*list = (struct strings){};
	for_each(value, values.item, values.count) {
		struct strings items __autostrings = {};
		bool inside = false;

		for (char *c = *value; *c; c++) {
			inside ^= *c == '/';
			*c = *c == ',' && !inside ? '\n' : *c;
		}
		items = strings_split(*value, "\n");
		if (!items.count)
			usage_error("%s needs a value", option);
		for_each(item, items.item, items.count)
			strings_add(list, *item);
	}
}

static void take_by(const char *text)
{
	const struct scope *scope = scope_named(text);

	if (!scope || !scope->division || scope == &cpu_scope || strcmp(text, scope->name))
		usage_error("--by takes core or lpar, not '%s'", text);
	watch.by = scope->division;
}

static void take_lpars(const char *text)
{
	strings_add(&watch.lpar_lists, text);
	watch.by = BY_PARTITION;
}

/* Once the names are known */
static void find_lpars(const char *list)
{
	struct strings items __autostrings = strings_split(list, ",");

	if (!items.count)
		usage_error("--lpar needs a value");
	for_each(item, items.item, items.count) {
		char *problem __autofree = NULL;
		u64 number;

		if (numbers_parse(&watch.lpars, *item))
			continue;
		problem = name_to_number(*item, &number);
		if (problem && !(*item)[strspn(*item, "0123456789-")])
			usage_error("--lpar takes ids up to 65535, like 1,4-6, not '%s'", list);
		if (problem)
			usage_error("--lpar takes ids, like 1,4-6, names and self: %s", problem);
		if (!numbers_has(&watch.lpars, number))
			push(watch.lpars.item, watch.lpars.count, number);
	}
}

/* A partition's name may stand for its id in the term of an event too. */
static void find_lpar_in(char **event, const struct place_term *place)
{
	char *key __autofree = xasprintf("%s=", place->term);
	char *name __autofree = NULL;
	char *before __autofree = NULL;
	char *value = strstr(*event, key), *problem;
	u64 number;

	if (!value || place->scope->division != BY_PARTITION)
		return;
	value += strlen(key);
	name = xasprintf("%.*s", (int)strcspn(value, ",/"), value);
	if (!*name || !strcmp(name, "?") || parse_u64(name, &number))
		return;
	problem = name_to_number(name, &number);
	if (problem)
		usage_error("%s: %s", *event, problem);
	before = *event;
	*event = xasprintf("%.*s%llu%s", (int)(value - before), before,
			   number == OWN_PLACE ? place->scope->own->number : number, value + strlen(name));
}

static void use_names(void)
{
	if (watch.names)
		names_load(watch.names);
	for_each(list, watch.lpar_lists.item, watch.lpar_lists.count)
		find_lpars(*list);
	for_each(event, watch.events.item, watch.events.count)
		for_each_family(f)
			for (const struct place_term *at = f->naming.place_terms; at && at->term; at++)
				find_lpar_in(event, at);
}

static void parse_options(char **argv)
{
	const char *interval = "1", *count = NULL;

	parse_arguments(argv, (struct flag []){
		{ "interval", 'i', .value = &interval }, { "count", 'n', .value = &count },
		{ "view", .values = &watch.views }, { "event", 'e', .values = &watch.events },
		{ "metric", 'M', .values = &watch.metrics }, { "metrics", .values = &watch.files },
		{ "by", .take = take_by }, { "lpar", .take = take_lpars },
		{ "pmu", .values = &watch.pmus }, { "csv", .on = &watch.csv },
		{ "json", .on = &watch.json }, { "prometheus", .value = &watch.prometheus },
		{ "names", .value = &watch.names }, {}
	}, 0, 0);
	watch.interval = seconds_argument("--interval", interval);
	watch.count = count ? number_argument("--count", count, 1, U32_MAX) : 0;
	split_lists(&watch.views, "--view");
	split_lists(&watch.events, "--event");
	split_lists(&watch.metrics, "--metric");
	split_lists(&watch.pmus, "--pmu");
	if (watch.csv && watch.json)
		usage_error("choose one of --csv and --json");
}

static void choose(struct watchlist *list)
{
	library_init(&list->library, &watch.files);
	live_init(&list->live, &watch.pmus, &watch.lpars);
	use_names();
	watchlist_init(list, watch.by);
	for_each(name, watch.views.item, watch.views.count)
		watchlist_add_view(list, *name);
	for_each(name, watch.metrics.item, watch.metrics.count)
		watchlist_add_metric(list, *name);
	for_each(name, watch.events.item, watch.events.count)
		watchlist_add_event(list, *name);
	if (!list->chosen)
		watchlist_add_usual(list);
	watchlist_explain(list);
}

/* A rename would put a file in the place of /dev/stdout. */
static void check_replaceable(const char *path)
{
	struct stat status;

	if (!lstat(path, &status) && !S_ISREG(status.st_mode))
		die("%s is not a plain file, and --prometheus would replace it", path);
}

/* A disk that is full for a while must not cost the totals, so only the first failure is fatal. */
static void write_prometheus(const struct watchlist *list, const struct timespec *now,
			     const char *path, bool first)
{
	static int last_err;
	int err = watch_prometheus(list, now, path);

	if (err && first)
		die("cannot write %s: %s", path, strerror(-err));
	if (err && err != last_err)
		note("cannot write %s, and will try again: %s", path, strerror(-err));
	last_err = err;
}

static _Atomic int stop_signal;

static void on_signal(int signal)
{
	stop_signal = signal;
}

/*
 * An exit closes each group's leader first, after which perf takes very long over the
 * members of a large one.  So end in order; a second signal ends at once.
 */
static void catch_signals(void)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };
	struct sigaction old;

	for (size_t i = 0; i < ARRAY_SIZE(signals); i++) {
		struct sigaction action = {
			.sa_handler = on_signal, .sa_flags = signals[i] == SIGPIPE ? 0 : SA_RESETHAND
		};

		if (!sigaction(signals[i], NULL, &old) && old.sa_handler != SIG_IGN)
			sigaction(signals[i], &action, NULL);
	}
}

/* Keep to the beat that began at @start, missing those that have passed.  False after a signal. */
static bool wait_for_beat(double start, double interval)
{
	double beat = start + (floor((monotonic_seconds() - start) / interval) + 1) * interval, left;
	sigset_t all, before;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	while (!stop_signal && (left = beat - monotonic_seconds()) > 0)
		ppoll(NULL, 0, &(struct timespec){ left, (left - floor(left)) * 1e9 }, &before);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return !stop_signal;
}

static int run_watch(char **argv)
{
	static struct watchlist list;
	double start;

	parse_options(argv);
	if (watch.prometheus)
		check_replaceable(watch.prometheus);
	choose(&list);
	if (!watchlist_start(&list))
		die("nothing to watch: %s; see 'fwpmu status'", list.count ?
		    "no place can be counted" : "no PMU gives memory traffic, pools or cycles");

	catch_signals();
	start = monotonic_seconds();
	for (u64 done = 0; !watch.count || done < watch.count; done++) {
		struct timespec now;

		if (done && !stop_signal)
			live_search(&list.live);
		if (!wait_for_beat(start, watch.interval))
			break;
		clock_gettime(CLOCK_REALTIME, &now);
		live_read(&list.live);
		if (watch.prometheus)
			write_prometheus(&list, &now, watch.prometheus, !done);
		if (watch.csv || watch.json || !watch.prometheus)
			(watch.csv ? watch_csv : watch.json ? watch_json : watch_table)(&list, &now);
		if (fflush(stdout) || ferror(stdout))
			break;
	}

	if (!stop_signal)
		flush_output();
	live_close(&list.live);
	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	return EXIT_SUCCESS;
}

const struct command watch_command = {
	.name = "watch",
	.arguments = "[OPTION]...",
	.help = "Show memory bandwidth by chip, the hypervisor's pools against their limits, and\n"
		"cycles per instruction, from whichever PMUs are there; or what the options name.\n"
		"An interval in which firmware failed or a counter was reset is a gap, not zero.\n"
		"Needs root, or kernel.perf_event_paranoid at 0.\n"
		"\n"
		"      --view NAME          capacity: cache misses and the LSPR class (Z)\n"
		"                           affinity: how near home each partition runs\n"
		"                           entitlement: whether partitions get their cores\n"
		"                           neighbours: partitions by cycles and memory traffic\n"
		"                           fabric: how busy the links are (Power10 on)\n"
		"                           memory, pools, cycles: the usual three\n"
		"  -M, --metric NAME        one of 'fwpmu metrics', or a formula of the catalog\n"
		"  -e, --event EVENT        in perf's syntax; ? is each chip, core or partition\n"
		"      --metrics FILE       more metrics and views, in perf's JSON format\n"
		"  -i, --interval SECONDS   between two readings (default 1)\n"
		"  -n, --count N            stop after N intervals\n"
		"      --by core|lpar       cycles by core (default) or by partition\n"
		"      --lpar LIST          by these partitions, such as 1,4-6,self,db1\n"
		"      --names FILE         their names: the HMC's lssyscfg -F lpar_id,name\n"
		"      --pmu LIST           use only these PMUs; imc stands for all nest PMUs\n"
		"      --csv                print a timestamped row for each reading\n"
		"      --json               print a line of JSON for each interval\n"
		"      --prometheus FILE    keep FILE for node_exporter's textfile collector\n"
		"\n"
		"Examples: fwpmu watch --view neighbours\n"
		"          fwpmu watch -e 'hv_24x7/PM_PB_CYC,chip=?/'\n"
		"          fwpmu watch --interval 60 --csv >day.csv\n",
	.run = run_watch,
};
