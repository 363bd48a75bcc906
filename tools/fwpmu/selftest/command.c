// SPDX-License-Identifier: GPL-2.0
/* fwpmu selftest: read every event of every PMU, and report. */
#include <sys/utsname.h>
#include <time.h>

#include "fwpmu/selftest/compare.h"
#include "fwpmu/status.h"
#include "lib/base/table.h"
#include "lib/command/command.h"

#define PROBLEMS_SHOWN	10
/* The in-tree hv_24x7 reads no group of 128. */
#define WIDE_READ	120

/* The test of one PMU, or of a witness to its counts */
struct test {
	const struct pmu *pmu;
	const struct pmu *peer;
	const struct witness *witness;
	double seconds;
	int cpu;
	bool silent;	/* firmware does not answer for this CPU, and each try is slow */
	struct probe waiting[COMPARE_MAX];
	size_t waiting_count;
	struct event wide[WIDE_READ];	/* the first that opened */
	size_t wide_count;
	size_t refused;
	struct outcome findings;
};

enum verdict { PASSED, FAILED, SKIPPED, VERDICTS };

static const struct tester *tester_of(const struct family *family)
{
	return &server_of(family)->tester;
}

static void run_waiting(struct test *test)
{
	if (test->waiting_count && !test->findings.closed)
		compare(test->waiting, test->waiting_count, test->cpu, test->seconds, test->witness,
			&test->findings);
	while (test->waiting_count)
		free(test->waiting[--test->waiting_count].terms);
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
	if (refusal_of(test->pmu, err)) {
		test->refused++;
		return;
	}
	if (wrong || err) {
		strings_addf(&test->findings.problems, "cannot open %s on CPU %d: %s", terms,
			     test->cpu, wrong ?: strerror(-err));
		return;
	}

	if (test->wide_count < WIDE_READ && test->cpu == pmu_cpu(test->pmu))
		test->wide[test->wide_count++] = probe.event;
	probe.terms = xstrdup(terms);
	if (test->peer)
		find_peer_event(test, &probe);
	test->waiting[test->waiting_count++] = probe;
	if (test->waiting_count == COMPARE_MAX)
		run_waiting(test);
}

static void add_probes(struct test *test, const char *name)
{
	struct strings places __autostrings = {};

	if (tester_of(test->pmu->family)->places)
		tester_of(test->pmu->family)->places(test->pmu, name, &places);
	else
		strings_add(&places, "");
	for (size_t i = 0; i < places.count; i++)
		add_probe(test, name, places.item[i]);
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
	for (size_t c = 0; c < cpus.count && (!c || test->pmu->family->unit_prefix); c++) {
		test->cpu = cpus.item[c];
		test->silent = false;
		for (size_t i = 0; i < names.count && !test->silent; i++)
			add_probes(test, names.item[i]);
		run_waiting(test);
	}
}

/* Each row is shown as its test ends, so the columns are wide enough from the start. */
static void print_last_row(const struct table *table)
{
	struct strings lines __autostrings = table_lines(table);

	puts(lines.item[lines.count - 1]);
}

static enum verdict report(const struct test *test, struct table *table)
{
	char *error __autofree = pmu_last_error(test->pmu);
	const struct outcome *found = &test->findings;
	const struct strings *problems = &found->problems;
	enum verdict verdict = problems->count ? FAILED : found->read ? PASSED : SKIPPED;
	size_t counts[] = { found->read, found->moved, found->compared, test->refused };

	table_cell(table, "%s", test->witness ? test->witness->name : test->pmu->name);
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++)
		table_cell(table, "%zu", counts[i]);
	if (verdict == SKIPPED)
		table_cell(table, " skipped: %s",
			   found->closed ? strerror(found->closed) : "no event to read");
	else
		table_cell(table, verdict == FAILED ? " FAILED" :
			   found->moved ? " ok" : " ok, but all read 0");
	print_last_row(table);
	for (size_t i = 0; i < problems->count && i < PROBLEMS_SHOWN; i++)
		printf("  %s\n", problems->item[i]);
	if (problems->count > PROBLEMS_SHOWN)
		printf("  and %zu more\n", problems->count - PROBLEMS_SHOWN);
	if (verdict == FAILED && error)
		printf("  last error: %s\n", error);
	flush_output();
	return verdict;
}

/* The whole run */
struct session {
	double seconds;
	struct table table;
	size_t verdicts[VERDICTS];
	const struct pmu *timed;	/* the last PMU in @learnt */
	struct strings learnt;
};

/* Of the many PMUs of a chip's units, one for each driver is enough. */
static void learn(struct session *session, const struct test *test)
{
	const struct pmu *pmu = test->pmu, *last = session->timed;
	struct strings lines __autostrings = {};
	char *narrow __autofree = NULL;
	char *wide __autofree = NULL;

	if (!test->findings.read || (last && last->family == pmu->family && last->ours == pmu->ours))
		return;
	session->timed = pmu;

	narrow = read_time(test->wide, 1, pmu_cpu(pmu));
	wide = read_time(test->wide, test->wide_count, pmu_cpu(pmu));
	strings_addf(&session->learnt, "%s", pmu->name);
	strings_addf(&lines, "narrow read: %s", narrow);
	strings_addf(&lines, "wide read: %s", wide);
	if (tester_of(pmu->family)->conclude)
		tester_of(pmu->family)->conclude(pmu, &lines);
	for (size_t i = 0; i < lines.count; i++)
		strings_addf(&session->learnt, "  %s", lines.item[i]);
}

static void test_one(struct session *session, const struct pmu *pmu, const struct witness *witness)
{
	const struct pmu *peer = pmu_find(pmu->base);
	struct test test = { .pmu = pmu, .witness = witness, .seconds = session->seconds };

	if (!witness && pmu->ours && peer && !peer->ours)
		test.peer = peer;
	run_test(&test);
	session->verdicts[report(&test, &session->table)]++;
	if (!witness && test.wide_count)
		learn(session, &test);
	strings_free(&test.findings.problems);
}

#define for_each_witness(w, pmu) \
	for (const struct witness *w = tester_of((pmu)->family)->witnesses; w && w->name; w++)

static void test_pmu(struct session *session, const struct pmu *pmu)
{
	for_each_witness(witness, pmu)
		if (!strcmp(witness->name, pmu->base))
			return;
	test_one(session, pmu, NULL);
	for_each_witness(witness, pmu)
		test_one(session, pmu, witness);
}

static void test_all(struct session *session)
{
	static const char *const counts[] = { "COUNTERS", "NON-ZERO", "IN-TREE", "REFUSED" };
	int width = 0;

	for_each_pmu(pmu) {
		width = max_t(int, width, strlen(pmu->name));
		for_each_witness(witness, pmu)
			width = max_t(int, width, strlen(witness->name));
	}
	if (!width)
		return;
	table_left(&session->table, width, "PMU");
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++)
		table_right(&session->table, 8, "%s", counts[i]);
	table_left(&session->table, 0, " RESULT");
	print_last_row(&session->table);
	for_each_pmu(pmu)
		test_pmu(session, pmu);
	putchar('\n');
	for (size_t i = 0; i < session->learnt.count; i++)
		puts(session->learnt.item[i]);
	if (session->learnt.count)
		putchar('\n');
	strings_free(&session->learnt);
	table_free(&session->table);
}

static void print_fact(const char *label, char *value)
{
	if (value)
		printf("%-10s%s\n", label, value);
	free(value);
}

static void print_machine(void)
{
	struct strings facts __autostrings = {};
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
	for_each_family(f)
		if (tester_of(f)->describe)
			tester_of(f)->describe(pmu_preferred(f), &facts);
	for (size_t i = 0; i < facts.count; i++)
		puts(facts.item[i]);
	putchar('\n');
}

static int run_selftest(char **argv)
{
	const char *interval = "0.1";
	struct session session = {};
	const size_t *verdicts = session.verdicts;

	parse_arguments(argv, (struct flag []){ { "interval", 'i', .value = &interval }, {} }, 0, 0);
	session.seconds = seconds_argument("--interval", interval);
	if (pmus()->name)
		check_permission(-EACCES);

	print_machine();
	test_all(&session);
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
	.help = "Count every named event of every firmware PMU, alone and batched, and check that\n"
		"the counts agree.  Where our driver runs beside the in-tree one (prefix=), check\n"
		"it against that too; likewise cpum_cf_diag and /dev/hwctr.  Time narrow and wide\n"
		"reads, and say what firmware answered.  It only counts, and changes nothing.\n"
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
