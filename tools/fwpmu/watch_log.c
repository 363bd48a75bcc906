// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as CSV and as JSON, which hold the same readings. */
#include <math.h>

#include "watch_output.h"

#define READINGS_MAX	3

struct reading {
	const char *metric;
	const char *unit;
	double value;		/* NAN if there is none */
};

static size_t readings_of(const struct meter *meter, struct reading *readings)
{
	static const struct reading names[][METER_SUMS] = {
		[MEMORY] = { { "memory_read", "MB/s", 0 }, { "memory_write", "MB/s", 0 } },
		[POOL]	 = { { "pool_used", "bytes", 0 }, { "pool_limit", "bytes", 0 },
			     { "pool_reclaimed", "bytes", 0 } },
		[CPI]	 = { { "cycles", "1/s", 0 }, { "instructions", "1/s", 0 } },
	};
	const double *sum = meter->sum;
	size_t count = 0;

	for (int i = 0; i < METER_SUMS; i++) {
		if (!meter->has[i])
			continue;
		readings[count] = names[meter->kind][i];
		readings[count++].value = meter->kind == POOL ? sum[i] : sum[i] / meter->seconds;
	}
	if (meter->kind == CPI)
		readings[count++] = (struct reading){
			"cpi", "cycles/instruction", sum[CPI_CYCLES] / sum[CPI_INSTRUCTIONS]
		};

	for (size_t i = 0; i < count; i++)
		if (meter->gap || !isfinite(readings[i].value))
			readings[i].value = NAN;
	return count;
}

static char *timestamp(const struct timespec *now)
{
	char seconds[32];

	strftime(seconds, sizeof(seconds), "%FT%T", gmtime(&now->tv_sec));
	return xasprintf("%s.%03ldZ", seconds, now->tv_nsec / 1000000);
}

/* No field can hold a comma or a quote. */
static void csv_row(const char *time, const struct meter *meter, const struct reading *reading)
{
	printf("%s,%s,%s,%s,%s,", time, meter->pmu, meter->scope, meter->id, reading->metric);
	if (!isnan(reading->value))
		printf("%.*g", meter->kind == POOL ? 20 : 12, reading->value);
	printf(",%s,", reading->unit);
	if (!meter->gap)
		printf("%.9f", meter->seconds);
	printf(",%s\n", gap_name(meter->gap) ?: "");
}

void watch_csv(const struct meters *meters, const struct timespec *now)
{
	char *time __autofree = timestamp(now);
	static bool begun;

	if (!begun)
		puts("time,pmu,scope,id,metric,value,unit,seconds,gap");
	begun = true;

	for (const struct meter *m = meters->meter; m < meters->meter + meters->count; m++) {
		struct reading readings[READINGS_MAX];
		size_t count = readings_of(m, readings);

		for (size_t i = 0; i < count; i++)
			csv_row(time, m, &readings[i]);
	}
}

static json_t *reading_json(const struct meter *meter, const struct reading *reading)
{
	json_t *value = NULL;

	if (!isnan(reading->value))
		value = meter->kind == POOL && reading->value < 0x1p63 ?
			json_integer(reading->value) : json_real(reading->value);

	return json_pack("{s:s s:s s:s s:s s:o? s:s s:o? s:s?}", "pmu", meter->pmu, "scope", meter->scope,
			 "id", meter->id, "metric", reading->metric, "value", value,
			 "unit", reading->unit,
			 "seconds", meter->gap ? NULL : json_real(meter->seconds),
			 "gap", gap_name(meter->gap));
}

void watch_json(const struct meters *meters, const struct timespec *now)
{
	char *time __autofree = timestamp(now);
	json_t *list = json_array();

	for (const struct meter *m = meters->meter; m < meters->meter + meters->count; m++) {
		struct reading readings[READINGS_MAX];
		size_t count = readings_of(m, readings);

		for (size_t i = 0; i < count; i++)
			json_array_append_new(list, reading_json(m, &readings[i]));
	}
	json_print(json_pack("{s:s s:o}", "time", time, "readings", list), JSON_COMPACT);
}
