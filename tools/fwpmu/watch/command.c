// SPDX-License-Identifier: GPL-2.0
/* fwpmu watch: views, metrics and events at an interval. */
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fwpmu/watch/job.h"
#include "fwpmu/watch/output.h"
#include "fwpmu/watch/totals.h"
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
	bool csv, json, tables;
	char **job;		/* the command to count for, or NULL */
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
	const char *interval = NULL, *count = NULL;
	char **end = argv;

	while (*end && strcmp(*end, "--"))
		end++;
	watch.job = *end && end[1] ? end + 1 : NULL;
	*end = NULL;
	parse_arguments(argv, (struct flag []){
		{ "interval", 'i', .value = &interval }, { "count", 'n', .value = &count },
		{ "view", .values = &watch.views }, { "event", 'e', .values = &watch.events },
		{ "metric", 'M', .values = &watch.metrics }, { "metrics", .values = &watch.files },
		{ "by", .take = take_by }, { "lpar", .take = take_lpars },
		{ "pmu", .values = &watch.pmus }, { "csv", .on = &watch.csv },
		{ "json", .on = &watch.json }, { "prometheus", .value = &watch.prometheus },
		{ "names", .value = &watch.names }, {}
	}, 0, 0);
	watch.interval = seconds_argument("--interval", interval ?: "1");
	watch.count = count ? number_argument("--count", count, 1, U32_MAX) : 0;
	split_lists(&watch.views, "--view");
	split_lists(&watch.events, "--event");
	split_lists(&watch.metrics, "--metric");
	split_lists(&watch.pmus, "--pmu");
	if (watch.csv && watch.json)
		usage_error("choose one of --csv and --json");
	if (watch.job && count)
		usage_error("a command ends the count by itself; leave out --count");
	watch.tables = !watch.csv && !watch.json && !watch.prometheus && (!watch.job || interval);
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
static _Atomic bool from_terminal;

static void on_signal(int signal, siginfo_t *info, void *context)
{
	from_terminal = info->si_code == SI_KERNEL;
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
			.sa_sigaction = on_signal,
			.sa_flags = SA_SIGINFO | (signals[i] == SIGPIPE ? 0 : SA_RESETHAND),
		};

		if (!sigaction(signals[i], NULL, &old) && old.sa_handler != SIG_IGN)
			sigaction(signals[i], &action, NULL);
	}
}

/* The terminal tells a job of ^C by itself.  Either way it is counted until it has ended. */
static bool must_end(void)
{
	if (!watch.job)
		return stop_signal;
	if (stop_signal == SIGTERM || stop_signal == SIGHUP ||
	    (stop_signal == SIGINT && !from_terminal))
		job_signal(stop_signal);
	stop_signal = 0;
	return job_has_ended();
}

/* Keep to the beat that began at @start, missing those that have passed.  False at the end. */
static bool wait_for_beat(double start, double interval)
{
	double beat = start + (floor((monotonic_seconds() - start) / interval) + 1) * interval, left;
	sigset_t all, before;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	while (!must_end() && (left = beat - monotonic_seconds()) > 0)
		ppoll(NULL, 0, &(struct timespec){ left, (left - floor(left)) * 1e9 }, &before);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return !must_end();
}

/* False if the output has failed */
static bool take_interval(struct watchlist *list, bool first)
{
	struct timespec now;
	char time[32];

	clock_gettime(CLOCK_REALTIME, &now);
	live_read(&list->live);
	strftime(time, sizeof(time), "%F %T", localtime(&now.tv_sec));
	if (watch.prometheus)
		write_prometheus(list, &now, watch.prometheus, first);
	if (watch.csv || watch.json)
		(watch.csv ? watch_csv : watch_json)(list, &now);
	if (watch.tables)
		watch_tables(list, time, !watch.job);
	return !fflush(stdout) && !ferror(stdout);
}

static int watch_alone(struct watchlist *list)
{
	double start = monotonic_seconds();

	for (u64 done = 0; !watch.count || done < watch.count; done++) {
		if (done && !stop_signal)
			live_search(&list->live);
		if (!wait_for_beat(start, watch.interval) || !take_interval(list, !done))
			break;
	}
	if (!stop_signal)
		flush_output();
	return EXIT_SUCCESS;
}

/* A log keeps standard output to itself. */
static int watch_job(struct watchlist *list)
{
	char *title __autofree = NULL;
	bool logs = watch.csv || watch.json, more = true;
	double start = monotonic_seconds();
	int status = job_start(watch.job, logs);

	if (status)
		return status;
	for (bool first = true; more; first = false) {
		if (!first)
			live_search(&list->live);
		more = wait_for_beat(start, watch.interval);
		take_interval(list, first);
		totals_add(list);
	}
	status = job_finish();
	title = xasprintf("Totals of %s: %.2f s, status %d", cleaned(*watch.job), monotonic_seconds() - start,
			  status);
	if (ferror(stdout))
		note("some output could not be written");
	if (logs)
		dup2(STDERR_FILENO, STDOUT_FILENO);
	totals_show(list, title);
	fflush(stdout);
	/* The job's failure goes before ours. */
	if (status)
		clearerr(stdout);
	stop_signal = 0;
	return status;
}

static int run_watch(char **argv)
{
	static struct watchlist list;
	int status;

	job_prepare();
	parse_options(argv);
	if (watch.prometheus)
		check_replaceable(watch.prometheus);
	choose(&list);
	if (!watchlist_start(&list))
		die("nothing to watch: %s; see 'fwpmu status'", list.count ?
		    "no place can be counted" : "no PMU gives memory traffic, pools or cycles");

	catch_signals();
	status = (watch.job ? watch_job : watch_alone)(&list);
	live_close(&list.live);
	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	return status;
}

const struct command watch_command = {
	.name = "watch",
	.arguments = "[OPTION]... [-- COMMAND]",
	.help = "Show memory bandwidth by chip, the hypervisor's pools against their limits, and\n"
		"cycles per instruction, from whichever PMUs are there; or what the options name.\n"
		"An interval in which firmware failed or a counter was reset is a gap, not zero.\n"
		"With a COMMAND, count the machine while that runs, end with the totals, and pass\n"
		"on its status.  Needs root, or kernel.perf_event_paranoid at 0.\n"
		"\n"
		"      --view NAME          capacity: cache misses and the LSPR class (Z)\n"
		"                           accelerators: crypto, deflate and AI units (Z)\n"
		"                           smt: how often both threads of a core run (Z)\n"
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
		"          fwpmu watch --interval 60 --csv >day.csv\n"
		"          fwpmu watch --view memory -- make -j8\n",
	.run = run_watch,
};
