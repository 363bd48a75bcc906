// SPDX-License-Identifier: GPL-2.0
/* fwpmu selftest: read every event of every PMU, and report. */
#include <sys/utsname.h>
#include <time.h>

#include "command.h"
#include "compare.h"
#include "facility.h"
#include "status.h"

#define PROBLEMS_SHOWN	10

/* The test of one PMU */
struct test {
	const struct pmu *pmu;
	const struct pmu *peer;
	double seconds;
	int cpu;
	bool silent;	/* firmware does not answer for this CPU, and each try is slow */
	struct probe waiting[COMPARE_MAX];
	size_t waiting_count;
	size_t refused;
	struct findings findings;
};

enum verdict { PASSED, FAILED, SKIPPED, VERDICTS };

static const char *const verdict_names[VERDICTS] = { "ok", "FAILED", "skipped" };

static void run_waiting(struct test *test)
{
	if (test->waiting_count)
		compare(test->waiting, test->waiting_count, test->cpu, test->seconds, &test->findings);
	while (test->waiting_count)
		free(test->waiting[--test->waiting_count].terms);
}

/* The machine's settings may keep a counter from this partition: no fault of the driver. */
static bool is_refusal(const struct pmu *pmu, int err)
{
	if (pmu->family == CPUM_CF)
		return err == -ENOENT || err == -EOPNOTSUPP;
	return pmu->family == HV_24X7 && err == -EACCES;
}

static void find_peer_event(struct test *test, struct probe *probe)
{
	char *wrong __autofree = event_build(&probe->peer, test->peer, probe->terms);

	/* Ours may name more events: it keeps some that the in-tree driver loses. */
	if (wrong)
		probe->peer.pmu = NULL;
	else if (memcmp(probe->peer.config, probe->event.config, sizeof(probe->peer.config)) ||
		 probe->peer.scale != probe->event.scale)
		strings_addf(&test->findings.problems,
			     "%s: the in-tree driver gives it another code or scale", probe->terms);
}

static void add_probe(struct test *test, const char *name, const char *place)
{
	char *terms __autofree = xasprintf("%s%s", name, place);
	char *wrong __autofree = NULL;
	struct probe probe = {};
	int err;

	wrong = event_build(&probe.event, test->pmu, terms);
	err = wrong ? 0 : event_try(&probe.event, test->cpu);
	check_permission(err);
	test->silent |= err == -ETIMEDOUT;
	if (is_refusal(test->pmu, err)) {
		test->refused++;
		return;
	}
	if (wrong || err) {
		strings_addf(&test->findings.problems, "cannot open %s on CPU %d: %s", terms,
			     test->cpu, wrong ?: strerror(-err));
		return;
	}

	probe.terms = xstrdup(terms);
	if (test->peer)
		find_peer_event(test, &probe);
	test->waiting[test->waiting_count++] = probe;
	if (test->waiting_count == COMPARE_MAX)
		run_waiting(test);
}

/* Two neighbouring indexes, so that batches hold requests for more than one. */
static void add_24x7_probes(struct test *test, const char *name)
{
	char *terms __autofree = file_line("%s/events/%s", test->pmu->dir, name);

	if (terms && strstr(terms, "chip=?")) {
		add_probe(test, name, ",chip=0");
		if (pmu_24x7_chips(test->pmu) > 1)
			add_probe(test, name, ",chip=1");
	} else if (terms && strstr(terms, "core=?")) {
		add_probe(test, name, ",domain=2,core=0");
		if (pmu_24x7_cores(test->pmu) > 1)
			add_probe(test, name, ",domain=2,core=1");
		add_probe(test, name, ",domain=3,core=0,lpar=0xffff");
	} else {
		add_probe(test, name, ",domain=3,vcpu=0,lpar=0xffff");
	}
}

static void check_peer_names(struct test *test, const struct strings *names)
{
	struct strings theirs __autostrings = pmu_events(test->peer);

	for (size_t i = 0; i < theirs.count; i++)
		if (!strings_has(names, theirs.item[i]))
			strings_addf(&test->findings.problems, "%s: only the in-tree driver has it",
				     theirs.item[i]);
}

static void run_test(struct test *test)
{
	struct strings names __autostrings = pmu_events(test->pmu);
	struct numbers cpus __autonumbers = pmu_cpus(test->pmu);

	if (test->peer)
		check_peer_names(test, &names);

	/* Each chip for a nest PMU, else one CPU */
	for (size_t c = 0; c < cpus.count && (!c || test->pmu->family == IMC); c++) {
		test->cpu = cpus.item[c];
		test->silent = false;
		for (size_t i = 0; i < names.count && !test->silent; i++) {
			if (test->pmu->family == HV_24X7)
				add_24x7_probes(test, names.item[i]);
			else
				add_probe(test, names.item[i], "");
		}
		run_waiting(test);
	}
}

static enum verdict report(const struct test *test, int width)
{
	char *error __autofree = pmu_last_error(test->pmu);
	const struct findings *found = &test->findings;
	const struct strings *problems = &found->problems;
	enum verdict verdict = problems->count ? FAILED : found->read ? PASSED : SKIPPED;

	printf("%-*s %8zu %8zu %8zu %8zu  %s%s\n", width, test->pmu->name, found->read, found->moved,
	       found->compared, test->refused, verdict_names[verdict],
	       verdict == PASSED && !found->moved ? ", but all read 0" :
	       verdict == SKIPPED ? ": no event to read" : "");
	for (size_t i = 0; i < problems->count && i < PROBLEMS_SHOWN; i++)
		printf("  %s\n", problems->item[i]);
	if (problems->count > PROBLEMS_SHOWN)
		printf("  and %zu more\n", problems->count - PROBLEMS_SHOWN);
	if (verdict == FAILED && error)
		printf("  last error: %s\n", error);
	flush_output();
	return verdict;
}

static enum verdict test_pmu(const struct pmu *pmu, double seconds, int width)
{
	const struct pmu *peer = pmu_find(pmu->base);
	struct test test = { .pmu = pmu, .seconds = seconds };
	enum verdict verdict;

	if (ends_with(pmu->name, "cpum_cf_diag")) {
		printf("%-*s %8s %8s %8s %8s  skipped: it only samples\n", width, pmu->name,
		       "-", "-", "-", "-");
		return SKIPPED;
	}

	if (pmu->ours && peer && !peer->ours)
		test.peer = peer;
	run_test(&test);
	verdict = report(&test, width);
	strings_free(&test.findings.problems);
	return verdict;
}

static void print_fact(const char *label, char *value)
{
	if (value)
		printf("%-10s%s\n", label, value);
	free(value);
}

static void print_z_machine(void)
{
	struct blob sysinfo __autoblob = {};
	struct facility facility;
	unsigned int type;

	if (!file_read(&sysinfo, "%s/sysinfo", procfs()) && !machine_type_parse(sysinfo.data, &type))
		print_fact("Machine:", xasprintf("type %04x", type));
	if (facility_find(&facility))
		print_fact("CPU-MF:", xasprintf("version %u.%u, authorization %04x", facility.cfvn,
						facility.csvn, facility.authorization));
}

static void print_machine(void)
{
	const struct pmu *hv = pmu_preferred(HV_24X7);
	time_t now = time(NULL);
	struct utsname system;
	char date[32];

	uname(&system);
	strftime(date, sizeof(date), "%F %T", gmtime(&now));
	printf("fwpmu " FWPMU_VERSION " selftest, %s UTC\n\n", date);
	print_fact("Kernel:", xasprintf("%s %s", system.release, system.machine));
	print_fact("CPUs:", file_line("%s/devices/system/cpu/online", sysfs()));
	print_fact("Model:", file_line("%s/device-tree/model", procfs()));
	print_fact("Firmware:", file_line("%s/device-tree/openprom/ibm,fw-vernum_encoded", procfs()));
	print_fact("Firmware:", file_line("%s/device-tree/ibm,firmware-versions/version", procfs()));
	print_z_machine();
	if (hv) {
		char *version __autofree = file_line("%s/interface/catalog_version", hv->dir);

		print_fact("24x7:", xasprintf("catalog version %s, %llu chips, %llu cores",
					      version ?: "unknown", pmu_24x7_chips(hv),
					      pmu_24x7_cores(hv)));
	}
	putchar('\n');
}

static int run_selftest(int argc, char **argv)
{
	static const struct option options[] = {
		{ "interval", required_argument, NULL, 'i' },
		{}
	};
	size_t verdicts[VERDICTS] = {};
	double seconds = 0.1;
	int width = 0;

	while (next_option(argc, argv, options) != -1)
		seconds = seconds_argument("--interval", optarg);
	operands(0, 0);
	if (pmus()->name)
		check_permission(-EACCES);

	print_machine();
	for_each_pmu(pmu)
		width = max_t(int, width, strlen(pmu->name));
	if (width)
		printf("%-*s %8s %8s %8s %8s  %s\n", width, "PMU", "COUNTERS", "NON-ZERO", "IN-TREE",
		       "REFUSED", "RESULT");
	for_each_pmu(pmu)
		verdicts[test_pmu(pmu, seconds, width)]++;
	if (width)
		putchar('\n');
	status_print();

	printf("\n%zu passed, %zu failed, %zu skipped\n", verdicts[PASSED], verdicts[FAILED],
	       verdicts[SKIPPED]);
	if (!verdicts[PASSED] && !verdicts[FAILED])
		die("there was nothing to test");
	return verdicts[FAILED] ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command selftest_command = {
	.name = "selftest",
	.arguments = "[--interval SECONDS]",
	.summary = "check the PMUs, and print a report for a bug",
	.help = "Count every named event of every firmware PMU, alone and batched, and check that\n"
		"the counts agree.  Where our driver runs beside the in-tree one (prefix=), check\n"
		"it against that too.  It only counts, as 'perf stat' does, and changes nothing.\n"
		"Attach the report to a bug.  Needs root, or kernel.perf_event_paranoid at 0.\n"
		"\n"
		"  -i, --interval SECONDS   how long to count each 32 counters (default 0.1)\n"
		"\n"
		"  COUNTERS   read in both ways\n"
		"  NON-ZERO   those that counted something; the others prove little\n"
		"  IN-TREE    those that were also read through the in-tree driver\n"
		"  REFUSED    left out because this partition may not read them\n",
	.run = run_selftest,
};
