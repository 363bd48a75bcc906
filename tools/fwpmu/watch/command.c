// SPDX-License-Identifier: GPL-2.0
/* fwpmu watch: views, metrics and events at an interval. */
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>

#include "fwpmu/commands.h"
#include "fwpmu/watch/output.h"
#include "lib/base/progress.h"
#include "lib/model/builtin.h"
#include "lib/pmu/list.h"

struct watch_options {
	struct strings pmus, views, metrics, events, files;
	struct numbers lpars;
	enum division by;
	double interval;
	u64 count;		/* 0 for no end */
	const char *prometheus;
	void (*print)(const struct watchlist *list, const struct timespec *now);
};

/* As in perf, commas divide a list, but not between an event's slashes. */
static void add_list(struct strings *list, const char *option, const char *text)
{
	size_t before = list->count;
	const char *start = text;
	bool inside = false;

	for (const char *c = text; c == text || c[-1]; c++) {
		char *item __autofree = NULL;

		inside ^= *c == '/';
		if (*c && (inside || *c != ','))
			continue;
		item = xasprintf("%.*s", (int)(c - start), start);
		if (*trim(item))
			strings_add(list, trim(item));
		start = c + 1;
	}
	if (list->count == before)
		usage_error("%s needs a value", option);
}

static void set_output(struct watch_options *watch, typeof(watch->print) print)
{
	if (watch->print && watch->print != print)
		usage_error("choose one of --csv and --json");
	watch->print = print;
}

static void parse_options(int argc, char **argv, struct watch_options *watch)
{
	static const struct option options[] = {
		{ "interval", required_argument, NULL, 'i' },
		{ "count", required_argument, NULL, 'n' },
		{ "view", required_argument, NULL, 'V' },
		{ "event", required_argument, NULL, 'e' },
		{ "metric", required_argument, NULL, SHORT('M') },
		{ "metrics", required_argument, NULL, 'F' },
		{ "by", required_argument, NULL, 'B' },
		{ "lpar", required_argument, NULL, 'L' },
		{ "pmu", required_argument, NULL, 'P' },
		{ "csv", no_argument, NULL, 'C' },
		{ "json", no_argument, NULL, 'J' },
		{ "prometheus", required_argument, NULL, 'X' },
		{}
	};
	int option;

	while ((option = next_option(argc, argv, options)) != -1) {
		switch (option) {
		case 'i':
			watch->interval = seconds_argument("--interval", optarg);
			break;
		case 'n':
			watch->count = number_argument("--count", optarg, 1, U32_MAX);
			break;
		case 'V':
			add_list(&watch->views, "--view", optarg);
			break;
		case 'e':
			add_list(&watch->events, "--event", optarg);
			break;
		case 'M':
		case SHORT('M'):
			add_list(&watch->metrics, "--metric", optarg);
			break;
		case 'F':
			strings_add(&watch->files, optarg);
			break;
		case 'B':
			watch->by = scope_named(optarg) ? scope_named(optarg)->division : UNDIVIDED;
			if (!watch->by)
				usage_error("--by takes core or lpar, not '%s'", optarg);
			break;
		case 'L':
			if (!numbers_parse(&watch->lpars, optarg))
				usage_error("--lpar takes ids up to 65535, like 1,4-6, not '%s'", optarg);
			watch->by = BY_PARTITION;
			break;
		case 'P':
			add_list(&watch->pmus, "--pmu", optarg);
			break;
		case 'X':
			watch->prometheus = optarg;
			break;
		default:
			set_output(watch, option == 'C' ? watch_csv : watch_json);
		}
	}
	operands(0, 0);
	if (!watch->print && !watch->prometheus)
		watch->print = watch_table;
}

static void free_options(struct watch_options *watch)
{
	strings_free(&watch->pmus);
	strings_free(&watch->views);
	strings_free(&watch->metrics);
	strings_free(&watch->events);
	strings_free(&watch->files);
	numbers_free(&watch->lpars);
}

static void choose(const struct watch_options *watch, struct watchlist *list)
{
	library_init(&list->library);
	for (size_t i = 0; i < watch->files.count; i++)
		library_load(&list->library, watch->files.item[i]);
	live_init(&list->live, &watch->pmus, &watch->lpars);
	list->by = watch->by;
	watchlist_init(list);

	for (size_t i = 0; i < watch->views.count; i++)
		watchlist_add_view(list, watch->views.item[i]);
	for (size_t i = 0; i < watch->metrics.count; i++)
		watchlist_add_metric(list, watch->metrics.item[i]);
	for (size_t i = 0; i < watch->events.count; i++)
		watchlist_add_event(list, watch->events.item[i]);
	if (!list->chosen)
		watchlist_add_usual(list);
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

static int run_watch(int argc, char **argv)
{
	struct watch_options watch = { .interval = 1, .by = BY_PROCESSOR };
	struct watchlist list = {};
	double start;

	parse_options(argc, argv, &watch);
	if (watch.prometheus)
		check_replaceable(watch.prometheus);
	choose(&watch, &list);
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
		if (watch.print)
			watch.print(&list, &now);
		if (fflush(stdout) || ferror(stdout))
			break;
	}

	if (!stop_signal)
		flush_output();
	watchlist_free(&list);
	free_options(&watch);
	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	return EXIT_SUCCESS;
}

const struct command watch_command = {
	.name = "watch",
	.arguments = "[OPTION]...",
	.summary = "show views, metrics and events at an interval",
	.help = "Show memory bandwidth by chip, the hypervisor's pools against their limits, and\n"
		"cycles per instruction, from whichever PMUs are there; or what the options name.\n"
		"An interval in which firmware failed or a counter was reset is a gap, not zero.\n"
		"Needs root, or kernel.perf_event_paranoid at 0.\n"
		"\n"
		"      --view NAME          capacity: cache misses and the LSPR class (Z)\n"
		"                           affinity: how near home each partition runs\n"
		"                           neighbours: partitions by cycles and memory traffic\n"
		"                           fabric: how busy the links are (Power10 on)\n"
		"                           memory, pools, cycles: the usual three\n"
		"  -M, --metric NAME        one of 'fwpmu metrics', or a formula of the catalog\n"
		"  -e, --event EVENT        in perf's syntax; ? is each chip, core or partition\n"
		"      --metrics FILE       more metrics and views, in perf's JSON format\n"
		"  -i, --interval SECONDS   between two readings (default 1)\n"
		"  -n, --count N            stop after N intervals\n"
		"      --by core|lpar       cycles by core (default) or by partition\n"
		"      --lpar LIST          by these partitions, such as 1,4-6\n"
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
