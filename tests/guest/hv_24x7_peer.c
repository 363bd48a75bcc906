// SPDX-License-Identifier: GPL-2.0
// arch: ppc64le
// kernel: 6.12
// lab: --in-tree
/*
 * Our hv_24x7 and the in-tree driver, side by side on one simulated machine.
 * Our argument names two other machines.
 */
#include "../hv_24x7/machine.h"

#define OURS	"fw_hv_24x7"
#define PEER	"hv_24x7"

static struct events ours, peers;

static void test_name_clash(void)
{
	log_mark();
	ok(module_load(DRIVER) && log_count("initcall_blacklist=hv_24x7_init") == 1,
	   "the taken name is explained");
	must("modprobe fwpmu_hv_24x7 prefix=fw_ read_ahead_ms=0");
}

/* Mode, name and content of every file that both should have */
static void describe(const char *pmu)
{
	if (chdir(PMU_DIR) || chdir(pmu))
		bail("there is no PMU %s", pmu);
	must("find . -type f | grep -Ev '^./(%s)' | sort >/tmp/files",
	     "power/|type$|fwpmu/|firmware/|format/(starting_index|lpar)$");
	must("{ xargs stat -c '%%a %%n' </tmp/files; xargs md5sum </tmp/files; } >/tmp/%s", pmu);
}

static void test_files(bool power8)
{
	describe(OURS);
	describe(PEER);
	is(sh("diff /tmp/" PEER " /tmp/" OURS " >&2"), 0, "sysfs is the same, string for string");
	if (power8)
		is(sh("[ $(grep -c /events/ /tmp/files),$(grep -c /event_descs/ /tmp/files) = 253,127 ]"),
		   0, "with 253 events and 127 descriptions");
}

static void test_errnos(void)
{
	unsigned int same = 0, opened = 0, n;

	for (n = 0; n < 8 * 3 * 3 * 4 * 2; n++) {
		static const uint32_t offsets[] = { 0x18, 4, 0x20000 };
		static const uint64_t lpars[] = { 0, 2, OWN_LPAR, 0x10000 };
		uint64_t config = config_of(n % 8, n / 8 % 3 * 4, offsets[n / 24 % 3]);
		uint64_t lpar = lpars[n / 72 % 4];
		int err;

		set_file(KNOB("privileged"), "%u", n / 288);
		err = try_attr(event_attr(PEER, config, lpar), -1);
		same += err == try_attr(event_attr(OURS, config, lpar), -1);
		opened += !err;
	}
	is(same, n, "%u attributes, of which %u open, get the same errno", n, opened);
}

static void start_both(bool grouped)
{
	peers = ours;
	peers.pmu = PEER;
	open_events(&ours, grouped);
	open_events(&peers, grouped);
	ioctl_events(&ours, PERF_EVENT_IOC_ENABLE);
	ioctl_events(&peers, PERF_EVENT_IOC_ENABLE);
	add_amounts(&ours);
}

static void compare_counts(bool grouped, const char *what)
{
	start_both(grouped);
	ok(count_right(&ours, grouped, 1) == ours.count &&
	   count_right(&peers, grouped, 1) == ours.count, "%s count the same", what);
	close_events(&ours);
	close_events(&peers);
}

static void choose_block(unsigned int domain, uint64_t lpar, unsigned int count)
{
	ours = (struct events) { .pmu = OURS, .config1 = lpar };
	for (; ours.count < count; ours.count++)
		ours.config[ours.count] = config_of(domain, ours.count % 2, ours.count / 2 * 8);
}

/* Three of the differences in the manual, which also shows that tests can see them */
static void test_differences(unsigned int too_many)
{
	choose_block(2, 0, too_many);
	start_both(true);
	ok(count_right(&ours, true, 1) == too_many && count_right(&peers, true, 1) < too_many,
	   "only ours reads a group of %u", too_many);
	close_events(&ours);
	close_events(&peers);

	choose_block(2, 0, 1);
	start_both(false);
	sim_fail(MODEL, 2, 0);
	ok(event_read(ours.fd[0]) == 0 && event_read(peers.fd[0]) > INT64_MAX,
	   "only ours keeps its count through a failed read");

	ioctl_events(&ours, PERF_EVENT_IOC_DISABLE);
	ioctl_events(&peers, PERF_EVENT_IOC_DISABLE);
	add_amounts(&ours);
	ioctl_events(&ours, PERF_EVENT_IOC_ENABLE);
	ioctl_events(&peers, PERF_EVENT_IOC_ENABLE);
	ok(count_right(&ours, false, 1) && count_right(&peers, false, 2),
	   "only ours leaves out the time spent disabled");
}

int main(int argc, char **argv)
{
	bool power8 = argc > 1 && !strcmp(argv[1], "power8");
	bool smt8 = argc > 1 && !strcmp(argv[1], "smt8");
	unsigned int domain;

	start_simulator("frozen=1");
	set_file(KNOB("version"), power8 ? "1" : "2");
	set_file(KNOB("threads"), smt8 ? "8" : "4");
	if (power8) {
		diag("catalog: %s", catalog_of_253());
		must("cat %s >" KNOB("catalog"), catalog_of_253());
	}
	must("modprobe in_tree_hv_24x7");

	test_name_clash();
	test_files(power8);
	test_errnos();
	if (power8) {
		choose_named(&ours, OURS, 253, 1);
		compare_counts(false, "all 253 events");
	}
	for (domain = 1; domain <= 6; domain++) {
		choose_block(domain, domain % 2 ? OWN_LPAR : 2, 40);
		compare_counts(true, "groups of one domain");
	}
	test_differences(power8 ? 170 : smt8 ? 73 : 128);
	return done_testing();
}
