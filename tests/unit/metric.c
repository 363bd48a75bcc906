// SPDX-License-Identifier: GPL-2.0
// sources: tools/lib/base/[a-z]*.c tools/lib/system/[a-z]*.c tools/lib/model/[a-z]*.c
// sources: tools/lib/pmu/[a-z]*.c tools/lib/pmu/cpum_cf/[a-z]*.c src/cpum_cf/extended_names.c
// sources: tools/lib/command/command.c
// cflags: -D_GNU_SOURCE -iquote tools -Wa,-Itools -Isrc
// libs: -lsmartcols -ljansson -lm
/* Formulas, and the built-in metrics on counts whose figures are known. */
#include <math.h>

#include "lib/model/fit.h"
#include "lib/model/hv_24x7.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"
#include "lib/pmu/list.h"
#include "tap.h"

static struct library library;

/* The machine under test.  @counts is "EVENT=1 OTHER,domain=3=2"; on Z the others are 0. */
static const char *family = "hv_24x7", *scope = "chip", *machine;
static const char *counts = "A=6 B=4 ZERO=0 GAP=nan PM_PB_CYC=1000 HPM_PCYC=30 HPM_INST=20";
static bool partial;

static const char *count_of(const char *event)
{
	int number = z_counter_number(machine, event);
	bool z = !strcmp(family, "cpum_cf");

	char *key __autofree = z ? xasprintf("%d=", number) : xasprintf("%s=", event);

	for (const char *at = counts; (at = strstr(at, key)); at++)
		if (at == counts || at[-1] == ' ')
			return at + strlen(key);
	return z && number >= 0 ? "0" : NULL;
}

static const char *offers(const struct sheet *sheet, const char *event)
{
	return count_of(event) ? event : NULL;
}

/* Over two seconds: a number, a class, "empty", or why there is no figure */
static void gives(const char *name, const char *want, const char *what)
{
	struct sheet sheet = {
		.kind = family, .machine = machine, .partial = partial, .offers = offers,
		.scope = family_scope(family_in_name(family), scope) ?: scope_named(scope),
	};
	struct figure figure;

	char *got __autofree = figure_fit(&figure, &sheet, &library, name);
	double value[200], result;

	if (!got) {
		for (size_t i = 0; i < figure.inputs; i++)
			value[i] = strtod(count_of(sheet.events.item[figure.column[i]]), NULL);
		result = figure_value(&figure, value, 2);
		got = isnan(result) ? xstrdup("empty") : figure_class(&figure, result) ?
		      xstrdup(figure_class(&figure, result)) : xasprintf("%.9g", result);
		figure_free(&figure);
	}
	is_str(got, want, "%.70s", what);
	strings_free(&sheet.events);
}

static void metric(const char *name, const char *want)
{
	char *what __autofree = xasprintf("%s %s: %s", machine ?: family, scope, name);

	gives(name, want, what);
}

static char *define(const char *name, const char *text)
{
	json_t *json = json_pack("[{s:s s:s}]", "MetricName", name, "MetricExpr", text);
	char *fault = library_add(&library, json, "test");

	json_decref(json);
	return fault;
}

static void formula(bool catalog, const char *text, const char *want)
{
	static int count;

	char *name __autofree = xasprintf("test%d", count++);
	char *fault __autofree = catalog ? library_add_catalog_formula(&library, name, text, "", "") :
					   define(name, text);

	if (fault)
		is_str(catalog ? fault : strstr(fault, "): ") + 3, want, "%.70s", text);
	else
		gives(name, want, text);
}

static void repeated(bool catalog, const char *piece, int count, const char *end, const char *want)
{
	char *text __autofree = NULL;

	while (count--)
		append(&text, "", "%s", piece);
	append(&text, "", "%s", end);
	formula(catalog, text, want);
}

static void test_infix(void)
{
	static const char *const cases[][2] = {
		{ "A - B - 1 + 2 * -3", "-5" }, { "A / B / 3", "0.5" }, { "(A + B) * .5e1", "50" },
		{ "A % B", "2" }, { "min(A, B) + max(A, 10)", "14" }, { "A / duration_time", "3" },
		{ "A > B & !ZERO", "1" }, { "A < B | ZERO", "0" }, { "A ^ B", "0" },
		{ "1 if ZERO else 2 if B > A else 3", "3" }, { "hv_24x7@A\\,chip\\=?@", "6" },
		{ "A / ZERO", "empty" }, { "A % ZERO", "empty" }, { "1 / (1 / ZERO)", "empty" },
		{ "d_ratio(A, ZERO)", "0" }, { "max(GAP, 1)", "empty" }, { "GAP > 1", "empty" },
		{ "1 if GAP else 2", "empty" }, { "1e308 * A", "empty" },
		{ "X if has_event(X) else B", "4" }, { "X if has_event(X) else 0", "it needs the event X" },
		{ "A + X", "it needs the event X" }, { "hv_24x7@A\\,core\\=?@", "" }, { "cpum_cf@A@", "" },
		{ "CPI * 2", "3" }, { "A if B else NaN", "6" }, { "A if ZERO else NaN", "empty" },
		{ "A + NaN", "empty" }, { "X if has_event(X) else NaN", "it needs the event X" },
		{ "A + Z\u00e4hler", "it needs the event Z\u00e4hler" },
		{ "", "at character 1: the formula ends where a number or a name should be" },
		{ "A + * B", "at character 5: found '*' where a number or a name should be" },
		{ "(A + B", "at character 7: the formula ends where ')' should be" },
		{ "A B", "at character 3: found 'B' where an operator should be" },
		{ "A if B", "at character 7: the formula ends where 'else' should be" },
		{ "1 + pmu@A + 1", "at character 5: the event 'pmu/A' lacks its closing '@'" },
		{ "A / #num_cpus", "at character 5: perf's literal #num_cpus is not supported" },
		{ "1e999", "at character 1: the number is too large" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		formula(false, cases[i][0], cases[i][1]);
	repeated(false, "-", FORMULA_DEPTH_MAX, "A", "6");
	repeated(false, "(", 100, "", "at character 66: it is nested more than 64 deep");
	repeated(false, "A+", FORMULA_LENGTH_MAX / 2 - 1, "A", "24576");
	repeated(false, "A+", FORMULA_LENGTH_MAX / 2, "A", "the formula is longer than 8192 characters");

	define("ping", "pong + 1");
	define("pong", "ping + 1");
	metric("ping", "ping is defined by itself");
}

static void test_catalog(void)
{
	static const char *const cases[][2] = {
		{ "A B /", "1.5" }, { "A B swp -", "-2" }, { "1 A B rot - *", "18" }, { "A dup *", "36" },
		{ "B sqr A x^y", "64" }, { "0 A - B mod", "2" }, { "0 A - B rem", "-2" },
		{ "A delta-seconds /", "3" }, { "delta-timebase 1e6 /", "1024" },
		{ "delta-cycles delta-instructions /", "1.5" }, { "A ZERO /", "empty" },
		{ "(A * 512 / PM_PB_CYC) * PB_Freq", "1536" }, { "A-B", "2" }, { "A", "6" },
		{ "A +", "at character 3: '+' needs 2 values before it" },
		{ "A B A +", "at character 8: the formula ends with 2 values, not one" },
		{ "A * XBUS_Freq",
		  "at character 5: no catalog defines XBUS_Freq, and the formula counts no cycles to tell it by" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		formula(true, cases[i][0], cases[i][1]);
	repeated(true, "1 ", 70, "+", "at character 131: more than 64 values are waiting");
	repeated(true, "", 0, "A dup * dup * dup * dup * dup * dup * dup * dup * dup * dup * dup * dup * dup *",
		 "with the metrics that it uses, it has more than 8192 steps");
}

static void test_power(void)
{
	counts = "PM_MCS01_128B_RD_DISP_PORT01=1000 PM_MCS23_128B_RD_DISP_PORT23=500";
	metric("memory_read", "12.288");
	metric("memory_rd_bw_chip", "24");
	partial = true;
	metric("memory_read", "it needs the event PM_MCS_128B_RD_DATA_BLOCKS_MC0_CHAN01");
	counts = "memory_read=50";
	metric("memory_read", "25");
	partial = false;

	counts = "PM_ALINK7_OUT_ODD_TOTAL_UTIL=10 PM_ALINK7_OUT_EVEN_TOTAL_UTIL=20 PM_ALINK7_OUT_ODD_AVLBL_CYCLES=60 PM_ALINK7_OUT_EVEN_AVLBL_CYCLES=60";
	metric("ALINK7_OUT_TOTAL_UTILIZATION", "25");

	scope = "lpar";
	counts = "CPM_PCYC,domain=3=50 CPM_PCYC,domain=4=30 CPM_PCYC,domain=5=15 CPM_PCYC,domain=6=5";
	metric("home_chip", "30");
	metric("elsewhere", "5");
	metric("cycles", "50");
	library_add_event(&library, "hv_24x7/lpar=?,domain=0x5,CPM_PCYC/", false);
	metric("hv_24x7/lpar=?,domain=0x5,CPM_PCYC/", "7.5");
}

/* The edges of the table of classes, with a machine of its own for the intensity */
static void class(const char *l1mp, const char *rni, const char *want)
{
	char *what __autofree = xasprintf("l1mp %s and rni %s", l1mp, rni);

	define("l1mp", l1mp);
	define("rni", rni);
	gives("lspr", want, what);
}

static void test_z(void)
{
	static const char *const worked[][2] = {
		{ "cpi", "2.5" }, { "l1mp", "4" }, { "l2p", "75" }, { "l3p", "18" }, { "l4lp", "4" },
		{ "l4rp", "0.5" }, { "memp", "2.5" }, { "rni", "1.27305" }, { "lspr", "HIGH" },
	};
	/* The same shares, through each model's own counters */
	static const char *const models[][3] = {
		{ "z13", "133=75 163=18 166=4 175=1 179=2", "0.7383" },
		{ "z14", "136=75 164=18 158=4 153=1 172=2", "0.7296" },
		{ "z15", "136=75 164=18 158=4 153=1 172=2", "0.8787" },
		{ "z17", "170=75 175=18 178=4 179=1 159=2 180=9", "1.3818" },
	};

	family = "cpum_cf";
	scope = "cpu";
	counts = "0=2500000 1=1000000 2=10000 4=30000 145=30000 149=7200 152=1600 155=200 156=1000";
	metric("l1mp", "4");
	metric("lspr", NEEDS_MACHINE);
	machine = z_model("3932");
	for (size_t i = 0; i < ARRAY_SIZE(worked); i++)
		metric(worked[i][0], worked[i][1]);

	for (size_t i = 0; i < ARRAY_SIZE(models); i++) {
		char *all __autofree = xasprintf("2=40 4=60 %s", models[i][1]);

		machine = z_model(models[i][0]);
		counts = all;
		metric("l2p", "75");
		metric("rni", models[i][2]);
	}
	counts = "";
	class("2.99", "0.74", "LOW");
	class("2.99", "0.75", "AVERAGE");
	class("2.99", "9", "AVERAGE");
	class("3", "0.59", "LOW");
	class("3", "0.6", "AVERAGE");
	class("6", "1", "AVERAGE");
	class("6", "1.01", "HIGH");
	class("6.01", "0", "AVERAGE");
	class("6.01", "0.75", "HIGH");
}

int main(void)
{
	library_load(&library, "tools/lib/metrics/power.json");
	library_load(&library, "tools/lib/metrics/z.json");
	library_load(&library, "tools/lib/metrics/common.json");
	test_infix();
	test_catalog();
	test_power();
	test_z();
	return done_testing();
}
