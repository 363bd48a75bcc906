// SPDX-License-Identifier: GPL-2.0
/*
 * A made-up day of a Power10, as from "fwpmu watch --csv": office hours, a nightly
 * batch, short jobs at any time, noise, and one incident at a random place and time.
 *
 *	make_power_log SEED PARTITIONS SECONDS INCIDENT ROWS
 *
 * INCIDENT is one of incident_names[].  Standard error gets its scope, id, start and end.
 * ROWS is "neighbours", for each row that watch writes for that view, or "lean", for the
 * fewest that give the views neighbours, entitlement, fabric and pools.
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MONDAY		1772409600
#define DAY		86400
#define PARTITIONS_MAX	4000
#define LINKS		4
#define HZ		3.9e9
#define TIMEBASE	512e6
#define TIMES		"entitled_capped_uncapped_donated_idle_timebase_by_partition_"
#define WAITS		"partition_hypervisor_queuing_times_time_waiting_for_"

enum incident { NONE, LINK, POOL, STARVED, CROWDED, NOISY, OUTAGE, HOLE, INCIDENTS };

static const char *const incident_names[INCIDENTS] = {
	"none", "link", "pool", "starved", "crowded", "noisy", "outage", "hole",
};

static const char *const pools[] = { "heap", "pagetable" };

static struct partition {
	double size, depth, noon, sigma, drift, cpi, loads;
	double batch_start, batch_hours, suffers;
	int job_left;
	double cores, cycles, instructions, memory, wait[2];
} partitions[PARTITIONS_MAX];

static struct {
	enum incident kind;
	int place, link, first, intervals;
	double force;
	bool now;
} planted;

static int partition_count, chip_count, seconds;
static char stamp[32];

static double between(double low, double high)
{
	return low + (high - low) * drand48();
}

static double gauss(void)
{
	double radius = sqrt(-2 * log(1 - drand48()));

	return radius * cos(2 * M_PI * drand48());
}

static bool strikes(enum incident kind, int place)
{
	return planted.now && planted.kind == kind && planted.place == place;
}

static double office(double hour, double noon)
{
	return exp(-pow((hour - noon) / 4, 2));
}

/* NAN is a gap. */
static void row(const char *place, const char *metric, double value, const char *unit)
{
	if (isnan(value))
		printf("%s,%s,%s,,%s,,outage\n", stamp, place, metric, unit);
	else
		printf("%s,%s,%s,%.12g,%s,%d.000104211,\n", stamp, place, metric, value, unit, seconds);
}

static void make_partition(struct partition *p)
{
	p->size = 0.2 * pow(40, drand48());
	p->depth = between(0.2, 2.5);
	p->noon = between(11, 15);
	p->sigma = between(0.03, 0.15);
	p->cpi = between(0.8, 2.5);
	p->loads = between(0.0005, 0.003);
	/* Most batches begin on the hour, and so together. */
	p->batch_start = drand48() < 0.7 ? floor(between(1, 3)) : between(0.5, 4);
	p->batch_hours = drand48() < 0.3 || p == partitions ? between(0.5, 2.5) : 0;
}

static void plant(void)
{
	int intervals = DAY / seconds;

	planted.place = lrand48() % (planted.kind == LINK ? chip_count : planted.kind == POOL ? 2 : partition_count);
	planted.link = lrand48() % LINKS;
	planted.intervals = 1 + lrand48() % 10;
	/* Nothing is unusual before something is usual. */
	planted.first = 4 + lrand48() % (intervals - planted.intervals - 3);
	planted.force = drand48();
	for (int victims = 2 + lrand48() % 5; victims; victims--) {
		int victim = (planted.place + 1 + lrand48() % (partition_count - 1)) % partition_count;

		partitions[victim].suffers = between(0.25, 0.8);
	}
}

static void run_partition(int id, double hour)
{
	struct partition *p = &partitions[id];
	bool batch = hour >= p->batch_start && hour < p->batch_start + p->batch_hours;
	double cpi = p->cpi * (1 + 0.08 * office(hour, 13) + 0.04 * (hour >= 1 && hour < 4));
	double loads = p->loads * exp(0.05 * gauss());

	p->drift = 0.7 * p->drift + 0.7 * p->sigma * gauss();
	p->cores = p->size * 0.25 * (1 + p->depth * office(hour, p->noon)) * exp(p->drift);
	cpi *= exp(0.025 * gauss());
	/* About two short jobs a day */
	if (p->job_left)
		p->job_left--;
	else if (drand48() < 2.0 * seconds / DAY)
		p->job_left = 1 + lrand48() % 3;
	if (p->job_left)
		p->cores *= 2.2;
	if (batch) {
		p->cores *= 3.5;
		cpi *= 1.4;
		loads *= 2;
	}
	/* Even a small partition that runs away takes more cores than a job of a large one. */
	if (strikes(NOISY, id)) {
		p->cores = p->cores * (2.5 + 3 * planted.force) + 8;
		loads *= 3;
	} else if (strikes(NOISY, planted.place)) {
		cpi *= 1 + p->suffers;
	}
	p->cycles = strikes(OUTAGE, id) ? NAN : p->cores * HZ;
	p->cores = p->cycles / HZ;
	p->instructions = p->cycles / cpi;
	p->memory = p->instructions * loads;
	for (int i = 0; i < 2; i++) {
		p->wait[i] = p->cores * (batch ? 0.015 : 0.004) * exp(0.4 * gauss());
		if (strikes(i ? CROWDED : STARVED, id))
			p->wait[i] = fmax(p->cores, 1) * (0.15 + 0.6 * planted.force) * exp(0.1 * gauss());
	}
}

/* By where the virtual CPUs ran */
static void print_domains(const char *place, const char *name, double value)
{
	static const double shares[] = { 0.85, 0.1, 0.04, 0.01 };
	char event[48];

	for (int i = 0; i < 4; i++) {
		sprintf(event, "\"%s,domain=%d\"", name, 3 + i);
		row(place, event, value * shares[i], "1/s");
	}
}

static void print_cycles(int id, bool lean)
{
	const struct partition *p = &partitions[id];
	char place[32];

	sprintf(place, "hv_24x7,lpar,%d", id + 1);
	row(place, "cycles", p->cycles, "1/s");
	row(place, "memory_loads", p->memory, "1/s");
	if (lean) {
		row(place, "instructions", p->instructions, "1/s");
		return;
	}
	row(place, "cpi", p->cycles / p->instructions, "cycles/instruction");
	print_domains(place, "CPM_PCYC", p->cycles);
	print_domains(place, "CPM_DATA_FROM_MEMORY", p->memory);
	print_domains(place, "CPM_INST", p->instructions);
}

static void print_times(int id)
{
	const struct partition *p = &partitions[id];
	double entitled = isnan(p->cores) ? NAN : p->size;
	char place[32];

	sprintf(place, "hv_gpci,lpar,%d", id + 1);
	row(place, TIMES "consumed_capped_cycles", fmin(p->cores, entitled) * TIMEBASE, "1/s");
	row(place, TIMES "consumed_uncapped_cycles", (p->cores - fmin(p->cores, entitled)) * TIMEBASE, "1/s");
	row(place, TIMES "entitled_cycles", entitled * TIMEBASE, "1/s");
	row(place, WAITS "entitlement", p->wait[0] * TIMEBASE, "1/s");
	row(place, WAITS "phys_processor", p->wait[1] * TIMEBASE, "1/s");
}

static void print_links(int chip, double hour)
{
	char place[32], event[48];

	sprintf(place, "hv_24x7,chip,%d", chip);
	for (int link = 0; link < LINKS; link++) {
		double busy = (0.1 + 0.03 * ((chip + link) % 5)) * exp(0.08 * gauss()) *
			      (1 + office(hour, 13) + 1.5 * (hour >= 1 && hour < 3));

		if (strikes(LINK, chip) && link == planted.link)
			busy = between(0.92, 0.99);
		for (int odd = 0; odd < 2; odd++) {
			sprintf(event, "PM_XLINK%d_OUT_%s_TOTAL_UTIL", link, odd ? "ODD" : "EVEN");
			row(place, event, 5e5 * busy, "1/s");
			sprintf(event, "PM_XLINK%d_OUT_%s_AVLBL_CYCLES", link, odd ? "ODD" : "EVEN");
			row(place, event, 5e5, "1/s");
		}
	}
}

static void print_pool(int pool, double hour)
{
	double limit = pool ? 2e9 : 1e10, share = 0.3 + 0.3 * office(hour, 13) + 0.02 * gauss();
	char place[32];

	sprintf(place, "kvm-hv,pool,%s", pools[pool]);
	row(place, "pool_used", round(limit * (strikes(POOL, pool) ? between(0.96, 1) : share)), "bytes");
	row(place, "pool_limit", limit, "bytes");
}

static void print_interval(int interval, bool lean)
{
	time_t end = MONDAY + (interval + 1) * seconds;
	double hour = (interval + 0.5) * seconds / 3600;

	strftime(stamp, sizeof(stamp), "%FT%T.000Z", gmtime(&end));
	planted.now = interval >= planted.first && interval < planted.first + planted.intervals;
	for (int id = 0; id < partition_count; id++)
		run_partition(id, hour);
	if (strikes(HOLE, planted.place))
		return;
	for (int id = 0; id < partition_count; id++)
		print_cycles(id, lean);
	for (int id = 0; lean && id < partition_count; id++)
		print_times(id);
	for (int chip = 0; lean && chip < chip_count; chip++)
		print_links(chip, hour);
	for (int pool = 0; lean && pool < 2; pool++)
		print_pool(pool, hour);
}

static void tell_truth(void)
{
	if (planted.kind == POOL)
		fprintf(stderr, "pool %s", pools[planted.place]);
	else if (planted.kind == LINK)
		fprintf(stderr, "chip %d", planted.place);
	else
		fprintf(stderr, planted.kind == HOLE ? "any all" : "lpar %d", planted.place + 1);
	fprintf(stderr, " %d %d\n", MONDAY + planted.first * seconds,
		MONDAY + (planted.first + planted.intervals) * seconds);
}

int main(int argc, char **argv)
{
	if (argc != 6)
		return 2;
	srand48(atol(argv[1]));
	partition_count = atoi(argv[2]);
	seconds = atoi(argv[3]);
	while (planted.kind < INCIDENTS && strcmp(argv[4], incident_names[planted.kind]))
		planted.kind++;
	if (partition_count < 2 || partition_count > PARTITIONS_MAX || seconds < 1 || seconds > 3600 ||
	    planted.kind == INCIDENTS)
		return 2;
	chip_count = 2 + fmin(partition_count / 50, 14);
	for (int id = 0; id < partition_count; id++)
		make_partition(&partitions[id]);
	plant();
	if (planted.kind != NONE)
		tell_truth();

	puts("time,pmu,scope,id,metric,value,unit,seconds,gap");
	for (int interval = 0; interval < DAY / seconds; interval++)
		print_interval(interval, !strcmp(argv[5], "lean"));
	return 0;
}
