// SPDX-License-Identifier: GPL-2.0
/* hv_24x7's files in sysfs, the errnos of an open, and catalogs good and bad. */
#include <fcntl.h>

#include "../hv_24x7/machine.h"

#define PMU	"hv_24x7"
#define DIR	"/sys/devices/" PMU

static void file_is(const char *name, const char *want)
{
	is_str(file_text(DIR "/%s", name), want, "%s", name);
}

static int files_in(const char *dir)
{
	struct dirent **list;
	int count = scandir(dir, &list, is_event, NULL), i;

	for (i = 0; i < count; i++)
		free(list[i]);
	if (count < 0)
		return 0;
	free(list);
	return count;
}

static int try_open(uint64_t config, uint64_t config1)
{
	return try_attr(event_attr(PMU, config, config1), -1);
}

static void test_files(void)
{
	file_is("format/domain", "config:0-3");
	file_is("format/offset", "config:32-63");
	file_is("format/lpar", "config1:0-31");
	file_is("format/chip", "config:16-31");
	file_is("format/core", "config:16-31");
	file_is("format/vcpu", "config:16-31");
	file_is("format/starting_index", "config:16-31");
	file_is("cpumask", "0");
	file_is("events/PM_PB_CYC", "domain=1,offset=0x80,chip=?,lpar=0x0");
	file_is("events/HPM_PCYC", "domain=?,offset=0x18,core=?,lpar=0x0");
	file_is("events/VCPU_DISPATCHES", "domain=?,offset=0x398,vcpu=?,lpar=?");
	file_is("events/PM_XLINK_CYCLES__2", "domain=1,offset=0x1a8,chip=?,lpar=0x0");
	file_is("event_descs/HPM_INST", "Instructions completed");
	is(files_in(DIR "/event_long_descs"), 1, "only what has a long description shows one");
	ok(sh("ls " DIR "/events | grep -q 'RESERVED\\|NOT_COUNTED'"), "no event without a counter");
	file_is("interface/domains",
		"1: Physical Chip\n2: Physical Core\n3: VCPU Home Core\n4: VCPU Home Chip\n5: VCPU Home Node\n6: VCPU Remote Node");
	file_is("interface/catalog_len", "24576");
	file_is("interface/catalog_version", "38654705665");

	sim_fail(MODEL, 1, 0);
	ok(!file_text(DIR "/interface/catalog_len") && errno == EIO, "a failed call gives EIO");
}

static void test_topology(void)
{
	set_file(KNOB("topology"), "3 2 5");
	file_is("interface/sockets", "3");
	file_is("interface/chipspersocket", "2");
	file_is("interface/coresperchip", "5");

	set_file(KNOB("topology"), "2 1 4");
	sim_fail(MODEL, 1, -1);
	is(file_number(DIR "/interface/sockets"), 3, "when RTAS fails, its last answer stands");
	sim_fail(MODEL, 2, -2);
	is(file_number(DIR "/interface/sockets"), 2, "busy RTAS is asked again");

	set_file(KNOB("quirks"), "no-topology");
	load_driver(NULL, "");
	is(file_number(DIR "/interface/coresperchip"), 1, "without a topology, all is 1");
	set_file(KNOB("quirks"), "none");
}

static void test_errnos(void)
{
	const struct perf_event_attr good = event_attr(PMU, config_of(2, 0, 8), 0);
	struct perf_event_attr attr;
	uint64_t calls = sim_calls(MODEL);

	is(try_open(good.config | 0x10, 0), -EINVAL, "a reserved bit of config");
	is(try_open(good.config, 1ULL << 32), -EINVAL, "a reserved bit of config1");
	is(try_open(good.config, 0x10000), -EINVAL, "the first lpar that there cannot be");
	is(try_open(good.config, 0xfffffffe), -EINVAL, "and the last");
	attr = good;
	attr.config2 = 1;
	is(try_attr(attr, -1), -EINVAL, "config2");
	is(try_open(config_of(2, 0, 4), 0), -EINVAL, "an unaligned offset");
	is(try_open(config_of(0, 0, 8), 0), -EINVAL, "domain 0");
	is(try_open(config_of(7, 0, 8), 0), -EINVAL, "domain 7");
	attr = good;
	attr.sample_type = PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	is(try_attr(attr, -1), -EOPNOTSUPP, "a branch stack");
	attr = good;
	attr.sample_period = 1000;
	is(try_attr(attr, -1), -EOPNOTSUPP, "sampling");
	is(try_attr(good, 0), -EINVAL, "a per-task event");
	is(sim_calls(MODEL) - calls, 0, "none of which made a hypercall");
	attr = good;
	attr.exclude_user = 1;
	is(try_attr(attr, -1), -EINVAL, "an exclude bit");

	log_mark();
	is(try_open(config_of(2, 8, 0x18), 0), -EIO, "a core that does not exist");
	is(try_open(config_of(3, 0, 0x18), 4), -EIO, "a partition that does not exist");
	at_most(log_count("cannot read domain"), 1, "a search for places does not fill the log");
	load_driver(NULL, "");
	sim_fail(MODEL, 1, 0);
	is(try_attr(good, -1), -EIO, "a failed capability call");
	set_file(KNOB("fail"), "1 0 1");
	is(try_attr(good, -1), -EIO, "a failed trial read");
	sim_fail(MODEL, 3, H_BUSY);
	is(try_attr(good, -1), 0, "a busy trial read is repeated");
}

static void test_quirky_opens(void)
{
	is(try_open(config_of(2, 0, 0x20000), 0), -EIO, "an offset past the domain's end");
	set_file(KNOB("quirks"), "past-end-zero lpar0-fails");
	is(try_open(config_of(2, 0, 0x20000), 0), 0, "unless firmware answers it");
	is(try_open(config_of(3, 0, 8), 0), -EIO, "partition 0, if firmware refuses it");
	set_file(KNOB("quirks"), "lpar0-empty absent-skipped");
	is(try_open(config_of(3, 0, 8), 0), -EIO, "or has nothing for it");
	set_file(KNOB("absent"), "1");
	is(try_open(config_of(2, 1, 8), 0), -EIO, "the next core does not pass for an absent one");
	set_file(KNOB("absent"), "65535");
	set_file(KNOB("quirks"), "none");
}

static void test_privilege(void)
{
	struct perf_event_attr attr = event_attr(PMU, config_of(2, 0, 8), 0);
	int fd = event_start(PMU, config_of(2, 0, 0x18), 0, 0);

	file_is("firmware/collect_privileged", "1");
	set_file(KNOB("privileged"), "0");
	file_is("firmware/collect_privileged", "0");
	is(try_open(config_of(2, 1, 0x18), 0), -EACCES, "withdrawn privilege shows at a trial");
	close(fd);

	is(try_open(config_of(1, 0, 8), OWN_LPAR), -EACCES, "no chip without privilege");
	is(try_open(config_of(2, 0, 8), OWN_LPAR), -EACCES, "no core");
	is(try_open(config_of(3, 0, 8), 1), -EACCES, "no partition by number");
	is(try_open(config_of(6, 0, 8), OWN_LPAR), 0, "but one's own virtual CPUs");
	is(try_open(config_of(6, 0, 8), 0xffffffff), 0, "also as they were named in 2014");

	attr.exclude_kernel = 1;
	attr.exclude_hv = 1;
	is(try_attr(attr, -1), -EACCES, "exclude bits do not hide the lack of privilege");
	set_file(KNOB("privileged"), "1");
}

static void test_hostile_catalog(void)
{
	struct catalog catalog = catalog_new(1);
	static char endless[20000];

	catalog_add(&catalog, 2, 8, "../up", "", "");
	catalog_add(&catalog, 2, 8, "two\nlines", "", "");
	catalog_add(&catalog, 2, 8, "\033[2J", "", "");
	catalog_add(&catalog, 2, 8, "BOTH", "a\033[2Jb\n%n", memset(endless, 'x', sizeof(endless) - 1));
	catalog_add(&catalog, 1, 16, "BOTH", "", "");
	put_be(catalog_add(&catalog, 2, 8, "TORN", "", "") + 20, 2, 30);
	catalog_add(&catalog, 2, 8, "AFTER", "", "");

	log_mark();
	load_driver(catalog_save(catalog), "");
	is(files_in(DIR "/events"), 2, "hostile names and a torn entry are left out");
	file_is("events/BOTH__1", "domain=1,offset=0x10,chip=?,lpar=0x0");
	file_is("event_descs/BOTH", "a?[2Jb?%n");
	is(strlen(file_text(DIR "/event_long_descs/BOTH")), 4094, "a description is cut to a page");
	ok(log_count("ignoring 3 events") == 1 && log_count("from event 5 of 7") == 1,
	   "and the log says so");
}

static void refused_catalog(unsigned int at, uint32_t value, unsigned int calls, const char *why)
{
	struct catalog catalog = catalog_of_pairs(253);
	uint64_t before = sim_calls(MODEL);

	put_be(catalog.bytes + at, 4, value);
	if (!at && value)
		catalog.size = 2 * CATALOG_PAGE;
	set_catalog(catalog_save(catalog));
	log_mark();
	ok(module_load(DRIVER) && log_count(why) == 1 && log_count("hv_24x7") == 1,
	   "the load fails with one line: %s", why);
	is(sim_calls(MODEL) - before, calls, "and at once");
}

static void test_empty_catalog(const char *path, const char *name)
{
	int fd;

	load_driver(path, "");
	fd = event_start(PMU, config_of(2, 0, 8), 0, 0);
	sim_add(MODEL, config_of(2, 0, 8), 0, 0, 5);
	ok(!files_in(DIR "/events") && event_read(fd) == 5, "%s leaves raw events working", name);
	close(fd);
}

static void test_catalog_file(void)
{
	const char *path = catalog_of_253();
	char got[64], want[64];
	int fd, source;

	load_driver(path, "");
	is(sh("cmp %s " DIR "/interface/catalog", path), 0, "%s reads back byte for byte", path);
	ok(files_in(DIR "/events") == 253 && files_in(DIR "/event_descs") == 127,
	   "with 253 events and 127 descriptions");

	fd = open(DIR "/interface/catalog", O_RDONLY);
	source = open(path, O_RDONLY);
	ok(pread(fd, got, 64, 3 * CATALOG_PAGE - 10) == 10 &&
	   pread(source, want, 10, 3 * CATALOG_PAGE - 10) == 10 && !memcmp(got, want, 10),
	   "a read stops at the end of its page");
	is(pread(fd, got, 64, 1LL << 44), 0, "and there is nothing far beyond the last");
	close(source);
	close(fd);
}

static void test_odd_entry(void)
{
	int events;

	load_driver(NULL, "");
	events = files_in(DIR "/events");
	must("rmmod " DRIVER);
	set_file(KNOB("quirks"), "odd-catalog-entry");
	load_driver(NULL, "");
	is(files_in(DIR "/events"), events, "an entry of odd length costs no event");
}

int main(void)
{
	must("modprobe fwpmu_core");
	log_mark();
	ok(module_load(DRIVER) == ENODEV && log_count("hv_24x7") == 1,
	   "without firmware the load gives ENODEV and one line");

	start_simulator("frozen=1");
	load_driver(NULL, "");
	test_files();
	test_topology();
	test_errnos();
	test_quirky_opens();
	test_privilege();

	test_hostile_catalog();
	refused_catalog(0, 0, 1, "does not begin with");
	refused_catalog(4, 4097, 1, "larger than the limit of 16 MiB");
	refused_catalog(0, 0x32347837, 3, "cannot read page 2");
	test_empty_catalog(catalog_save(catalog_new(2)), "a catalog without events");
	if (access("/data/empty.catalog", R_OK))
		skip("no empty.catalog", "a real one leaves raw events working");
	else
		test_empty_catalog("/data/empty.catalog", "a real one");
	test_catalog_file();
	test_odd_entry();
	return done_testing();
}
