// SPDX-License-Identifier: GPL-2.0
/*
 * A made-up lshwc log of a z16: office hours, a batch job from 02:00 that lives
 * in memory, and a restart of lshwc on the first day at 19:30.
 *
 *	make_log READS SECONDS CPUS
 *
 * With CPUS it is as from "lshwc -a -s :bpe".  With 0 it is one row a read, as
 * from "lshwc -d -s" with only the counters that are not 0.
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNTERS	450
#define MONDAY		1772409600
#define RESTART		(19.5 * 3600)
#define PAUSE		2700

static bool per_cpu;

static bool is_logged(int n)
{
	if (n < 6 || n == 32 || n == 33)
		return true;
	if (per_cpu)
		return n >= 128 && n < 288;
	return (n >= 64 && n < 80) || (n >= 145 && n <= 183) || n == 248 || n == 253 || n == 265 ||
	       n == 267 || n == 269 || n == 270 || n >= 448;
}

static double noise(void)
{
	return 0.94 + 0.12 * drand48();
}

static void spread(unsigned long long *count, const int *counters, double amount)
{
	int parts = 0;

	while (counters[parts])
		parts++;
	for (int i = 0; i < parts; i++)
		count[counters[i]] += amount * 2 * (parts - i) / (parts * (parts + 1));
}

/* By day the crypto and AI units work, and the batch compresses. */
static void units(unsigned long long *count, double cycles, double day, double batch)
{
	double crypto = cycles * (0.01 + 0.04 * day), deflate = cycles * (0.002 + 0.07 * batch);
	double ai = cycles * 0.02 * day, both = 0.1 + 0.45 * day + 0.7 * batch;

	spread(count, (int []){ 76, 68, 64, 72, 0 }, crypto / 900);
	spread(count, (int []){ 77, 69, 65, 73, 0 }, crypto);
	spread(count, (int []){ 78, 70, 66, 74, 0 }, crypto * both / 9000);
	spread(count, (int []){ 79, 71, 67, 75, 0 }, crypto * both / 10);
	count[248] += deflate * 0.3 * batch;
	count[253] += deflate;
	count[265] += deflate / 20000;
	count[267] += ai / 50000;
	count[269] += ai * 0.2 * day;
	count[270] += ai;
	count[448] += cycles * (1 - both);
	count[449] += cycles * both;
}

static void work(unsigned long long *count, double hour, double cpu_seconds)
{
	static const int l2[] = { 145, 169, 146, 170, 0 };
	static const int l3[] = { 149, 173, 147, 150, 151, 171, 174, 175, 0 };
	static const int local[] = { 153, 154, 148, 152, 160, 161, 162, 163, 164, 165, 172, 176, 177, 178, 0 };
	static const int remote[] = { 155, 166, 167, 168, 179, 0 };
	static const int memory[] = { 156, 157, 158, 159, 180, 181, 182, 183, 0 };
	double day = exp(-pow((hour - 13) / 4, 2)), batch = exp(-pow((hour - 2.7) / 0.8, 4));
	double cycles = 5.2e9 * cpu_seconds * (0.15 + 0.5 * day + 0.75 * batch) * noise();
	double instructions = cycles / ((1.6 + 0.5 * day + 1.6 * batch) * noise());
	double misses = instructions * (0.026 + 0.012 * day + 0.022 * batch) * noise();
	double share[] = {
		(0.13 + 0.03 * day) * noise(), (0.02 + 0.012 * day) * noise(), 0.003 * noise(),
		(0.006 + 0.004 * day + 0.026 * batch) * noise(),
	};

	count[0] += cycles;
	count[1] += instructions;
	count[2] += misses * 0.3;
	count[3] += misses * 6;
	count[4] += misses * 0.7;
	count[5] += misses * 19;
	count[32] += cycles * 0.7;
	count[33] += instructions * 0.8;
	spread(count, (int []){ 130, 135, 0 }, misses * 2);
	spread(count, (int []){ 129, 134, 0 }, misses * 0.04);
	count[143] += misses * 22;
	spread(count, l2, misses * (1 - share[0] - share[1] - share[2] - share[3]));
	spread(count, l3, misses * share[0]);
	spread(count, local, misses * share[1]);
	spread(count, remote, misses * share[2]);
	spread(count, memory, misses * share[3]);
	units(count, cycles, day, batch);
}

static void print_header(void)
{
	printf("Date,Time,CPU");
	for (int n = 0; n < COUNTERS; n++)
		if (is_logged(n))
			printf(",%c%d", n < 32 ? 'B' : n < 64 ? 'P' : n < 128 ? 'C' : n < 448 ? 'E' : 'M', n);
	putchar('\n');
}

static void print_row(time_t time, const char *name, const unsigned long long *count)
{
	char stamp[32];

	strftime(stamp, sizeof(stamp), "%F,%T", gmtime(&time));
	printf("%s,%s", stamp, name);
	for (int n = 0; n < COUNTERS; n++)
		if (is_logged(n))
			count[n] ? printf(",%llu", count[n]) : fputs(",0", stdout);
	putchar('\n');
}

int main(int argc, char **argv)
{
	static unsigned long long count[1024][COUNTERS], total[COUNTERS];
	long reads, seconds, cpus, at = 0;

	if (argc != 4)
		return 2;
	reads = atol(argv[1]);
	seconds = atol(argv[2]);
	cpus = atol(argv[3]) % 1024;
	per_cpu = cpus;
	for (long read = 0; read < reads; read++, at += seconds) {
		bool first = !read || (at >= RESTART && at < RESTART + seconds);
		double hour = fmod((at - seconds / 2) / 3600.0, 24);
		char name[32];

		if (first) {
			at += read ? PAUSE - seconds : 0;
			memset(count, 0, sizeof(count));
			print_header();
		}
		memset(total, 0, sizeof(total));
		for (int cpu = 0; cpu < cpus; cpu++) {
			work(count[cpu], hour, first ? 1e-4 : seconds);
			sprintf(name, "CPU%d", cpu);
			print_row(MONDAY + at, name, count[cpu]);
			for (int n = 0; n < COUNTERS; n++)
				total[n] += count[cpu][n];
		}
		if (!cpus)
			work(total, hour, first ? 1e-4 : 2 * seconds);
		print_row(MONDAY + at, cpus || first ? "Total" : "Delta", total);
	}
	return 0;
}
