// SPDX-License-Identifier: GPL-2.0
// arch: ppc64le
// kernel: 6.12 7
// lab: --in-tree
/* Our hv_gpci and the in-tree driver, side by side.  The in-tree tables are never read. */
#include "../hv_gpci/events.h"

#define OURS	"fw_hv_gpci"

static struct set ours, peers;

static void load_both(unsigned int version, unsigned int processor)
{
	set_file(TOTALS("version"), "%u", version);
	set_file(SIM_DIR "/processor", "%#x", processor);
	must("rmmod in_tree_hv_gpci fwpmu_hv_gpci 2>/dev/null; modprobe in_tree_hv_gpci");
	must("modprobe fwpmu_hv_gpci prefix=fw_");
}

/* Mode and name of every file that both should have, and the content of all but the tables */
static void describe(const char *pmu)
{
	if (chdir(PMU_DIR) || chdir(pmu))
		bail("there is no PMU %s", pmu);
	must("find . -type f | grep -Ev '^./(power/|type$|fwpmu/|firmware/)' | sort >/tmp/files");
	must("{ xargs stat -c '%%a %%n' </tmp/files; grep -Ev '%s' /tmp/files | xargs grep .; } >/tmp/%s",
	     "interface/(processor|affinity)_", pmu);
}

static void test_files(unsigned int version, unsigned int processor, unsigned int files)
{
	load_both(version, processor);
	describe(OURS);
	describe(GPCI);
	is(sh("diff /tmp/" GPCI " /tmp/" OURS " >&2 && [ $(grep -Ec 'events/|interface/' /tmp/files) = %u ]",
	      files), 0, "version %u, processor %#x: sysfs is the same", version, processor);
}

static void test_errnos(void)
{
	static const uint64_t requests[] = { 0x10, 0x20, 0x30, 0x40, 0x90, 0xb1, 0xe0, 0xf0, 0x100, 0x11 };
	static const uint64_t indexes[] = { 1, 2, OWN_INDEX };
	static const uint64_t fields[] = { 8ULL << 32 | 8 << 24, 1 << 24, 0, 9 << 24, 4060ULL << 32 | 8 << 24 };
	unsigned int same = 0, opened = 0, n;

	for (n = 0; n < 10 * 3 * 5 * 6 * 2; n++) {
		struct perf_event_attr attr = event_attr(GPCI, indexes[n / 10 % 3] << 32 | requests[n % 10],
							 fields[n / 30 % 5]);
		unsigned int flaw = n / 150 % 6;
		pid_t pid = flaw == 4 ? 0 : -1;
		int cpu = flaw == 4 ? -1 : 0, theirs, mine;

		if (n % 900 == 0)
			set_file(MACHINE("privileged"), "%u", n / 900);
		attr.config2 = flaw == 1;
		attr.exclude_kernel = flaw == 2 || flaw == 5;
		attr.sample_period = flaw == 3 || flaw == 5;
		theirs = event_refusal(attr, pid, cpu);
		attr.type = event_attr(OURS, 0, 0).type;
		mine = event_refusal(attr, pid, cpu);
		if (mine != theirs && n - same < 10)
			diag("%#llx %#llx, flaw %u: %d here, %d there", (unsigned long long)attr.config,
			     (unsigned long long)attr.config1, flaw, mine, theirs);
		same += mine == theirs;
		opened += !theirs;
	}
	is(same, n, "%u attributes, of which %u open, get the same errno", n, opened);
}

static void test_counts(bool as_groups)
{
	unsigned int moved = 0;

	set_file(MACHINE("partitions"), "100");
	ours.count = 0;
	for (unsigned int which = 0; which < OF_PARTITION; which++)
		for (uint64_t lpar = 1; lpar <= 100; lpar += 33)
			set_add(&ours, which % 2 && lpar == 1 ? OWN_INDEX : lpar, which);
	for (uint64_t i = 0; i < 4; i++) {
		ours.config[ours.count] = i % 2 ? OWN_INDEX << 32 | 0xf0 : i << 32 | 0x10;
		ours.config1[ours.count++] = field_at(i % 2 * 8 * i);
	}
	peers = ours;
	set_open(&ours, OURS, 17, as_groups);
	set_open(&peers, GPCI, 17, as_groups);
	set_ioctl(&ours, PERF_EVENT_IOC_ENABLE);
	set_ioctl(&peers, PERF_EVENT_IOC_ENABLE);
	set_file(SIM_DIR "/advance", "1000000000");
	set_read(&ours);
	set_read(&peers);
	for (unsigned int i = 0; i < ours.count; i++)
		moved += !!ours.values[i];
	ok(!memcmp(ours.values, peers.values, sizeof(ours.values)) && moved == ours.count - 8,
	   "%u events count the same, read %s", ours.count, as_groups ? "as groups" : "singly");
	set_close(&ours);
	set_close(&peers);
}

int main(void)
{
	must("modprobe fwpmu_sim frozen=1");
	test_files(6, 0x4b, 67 + 6);
	test_files(8, 0x4e, 23 + 6);
	test_files(8, 0x80, 23 + 11);
	test_errnos();
	test_counts(true);
	test_counts(false);
	return done_testing();
}
