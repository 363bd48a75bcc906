// SPDX-License-Identifier: GPL-2.0
/* fwpmu watch: bandwidth, pools and cycles at an interval. */
#include "command.h"
#include "survey.h"
#include "watch_output.h"

#define NSEC_PER_SEC	1000000000ULL

struct watch_options {
	struct survey survey;
	u64 interval_ns;
	u64 count;		/* 0 for no end */
	void (*print)(const struct meters *meters, const struct timespec *now);
};

static void add_pmus(struct survey *survey, const char *list)
{
	struct strings names __autostrings = strings_split(list, ",");
	struct strings known __autostrings = {};

	for_each_pmu(pmu) {
		strings_add(&known, pmu->name);
		strings_add(&known, families[pmu->family].name);
	}
	if (pmu_core_imc())
		strings_add(&known, pmu_core_imc()->name);

	for (size_t i = 0; i < names.count; i++) {
		if (!strings_has(&known, names.item[i]))
			die("there is no PMU '%s' here%s; 'fwpmu status' lists them", names.item[i],
			    strings_suggest(&known, names.item[i]));
		strings_add(&survey->pmus, names.item[i]);
	}
}

static void set_output(struct watch_options *watch, typeof(watch->print) print)
{
	if (watch->print != watch_table && watch->print != print)
		usage_error("choose one of --csv and --json");
	watch->print = print;
}

static void parse_options(int argc, char **argv, struct watch_options *watch)
{
	static const struct option options[] = {
		{ "interval", required_argument, NULL, 'i' },
		{ "count", required_argument, NULL, 'n' },
		{ "by", required_argument, NULL, 'B' },
		{ "lpar", required_argument, NULL, 'L' },
		{ "pmu", required_argument, NULL, 'P' },
		{ "csv", no_argument, NULL, 'C' },
		{ "json", no_argument, NULL, 'J' },
		{}
	};
	struct survey *survey = &watch->survey;
	int option;

	while ((option = next_option(argc, argv, options)) != -1) {
		switch (option) {
		case 'i':
			watch->interval_ns = seconds_argument("--interval", optarg) * NSEC_PER_SEC;
			break;
		case 'n':
			watch->count = number_argument("--count", optarg, 1, U32_MAX);
			break;
		case 'B':
			if (strcmp(optarg, "core") && strcmp(optarg, "lpar"))
				usage_error("--by takes core or lpar, not '%s'", optarg);
			survey->by_lpar = !strcmp(optarg, "lpar");
			break;
		case 'L':
			if (!numbers_parse(&survey->lpars, optarg))
				usage_error("--lpar takes ids up to 65535, like 1,4-6, not '%s'", optarg);
			survey->by_lpar = true;
			break;
		case 'P':
			add_pmus(survey, optarg);
			break;
		default:
			set_output(watch, option == 'C' ? watch_csv : watch_json);
		}
	}
	operands(0, 0);
}

static u64 monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

/* Keep to the beat that began at @start, missing those that have passed. */
static void wait_for_beat(u64 start, u64 interval)
{
	u64 beat = start + ((monotonic_ns() - start) / interval + 1) * interval;
	struct timespec until = { .tv_sec = beat / NSEC_PER_SEC, .tv_nsec = beat % NSEC_PER_SEC };

	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
		;
}

static int run_watch(int argc, char **argv)
{
	struct watch_options watch = { .interval_ns = NSEC_PER_SEC, .print = watch_table };
	struct meters meters = {};
	u64 start;

	parse_options(argc, argv, &watch);
	if (watch.survey.by_lpar && !pmu_preferred(HV_24X7))
		die("counting by partition needs hv_24x7; 'fwpmu status' says why it is missing");
	survey_machine(&watch.survey, &meters);
	if (!meters.count)
		die("nothing to watch: no PMU gives memory traffic, pools or cycles; see 'fwpmu status'");

	meters_start(&meters);
	start = monotonic_ns();
	for (u64 done = 0; !watch.count || done < watch.count; done++) {
		struct timespec now;

		wait_for_beat(start, watch.interval_ns);
		clock_gettime(CLOCK_REALTIME, &now);
		meters_read(&meters);
		watch.print(&meters, &now);
		flush_output();
	}

	meters_free(&meters);
	strings_free(&watch.survey.pmus);
	numbers_free(&watch.survey.lpars);
	return EXIT_SUCCESS;
}

const struct command watch_command = {
	.name = "watch",
	.arguments = "[OPTION]...",
	.summary = "show memory bandwidth, pools and cycles at an interval",
	.help = "Show memory bandwidth by chip, the hypervisor's pools against their limits, and\n"
		"cycles per instruction, from whichever PMUs are there.  An interval in which\n"
		"firmware failed or a counter was reset is a gap, not zero.  Needs root, or\n"
		"kernel.perf_event_paranoid at 0.\n"
		"\n"
		"  -i, --interval SECONDS   between two readings (default 1)\n"
		"  -n, --count N            stop after N intervals\n"
		"      --by core|lpar       cycles by core (default) or by partition\n"
		"      --lpar LIST          by these partitions, such as 1,4-6\n"
		"      --pmu LIST           use only these PMUs; imc stands for all nest PMUs\n"
		"      --csv                print a timestamped row for each reading\n"
		"      --json               print a line of JSON for each interval\n"
		"\n"
		"Example: fwpmu watch --interval 60 --csv >day.csv\n",
	.run = run_watch,
};
