// SPDX-License-Identifier: GPL-2.0
/* Why a PMU is missing or limited, and what to do about it. */
#include "advice.h"
#include "facility.h"
#include "simfs.h"
#include "tree.h"

#define SIMULATE	"to try it without the hardware, run 'fwpmu sim start'"
#define AUTHORIZE \
	"on the HMC, under Counter Facility Security Options on the Security page of the LPAR's image profile"

static struct advice advise(const char *cause, const char *reason, const char *next)
{
	return (struct advice){ cause, xstrdup(reason), xstrdup(next) };
}

static struct advice no_facility(const char *reason, const char *next)
{
	return advise("no-facility", reason, next);
}

static bool is_pseries(void)
{
	return file_exists("%s/device-tree/rtas/ibm,hypertas-functions", procfs());
}

static bool is_qemu(void)
{
	char *model __autofree = file_line("%s/device-tree/model", procfs());

	return model && strcasestr(model, "qemu");
}

static struct advice kvm_hv_lacks(void)
{
	if (!is_pseries())
		return no_facility("this machine is not a Power partition", SIMULATE);
	return (struct advice){};
}

static struct advice hv_24x7_lacks(void)
{
	if (!is_pseries())
		return no_facility("this machine is not a PowerVM partition", SIMULATE);
	if (is_qemu())
		return no_facility("QEMU and KVM have no 24x7 counters; only PowerVM has", SIMULATE);
	return (struct advice){};
}

static struct advice imc_lacks(void)
{
	if (tree_present())
		return (struct advice){};
	if (file_exists("%s/device-tree/ibm,opal", procfs()))
		return no_facility("firmware put no IMC catalog in the device tree",
				   "run 'grep IMC /sys/firmware/opal/msglog' to see why; IMC needs POWER9 or later");
	if (is_pseries() && !is_qemu())
		return no_facility("only bare-metal (PowerNV) machines have IMC",
				   "use the chip events of hv_24x7, which 'fwpmu catalog' lists");
	return no_facility("this is not a bare-metal Power (PowerNV) machine", SIMULATE);
}

static struct advice cpum_cf_lacks(void)
{
	struct blob sysinfo __autoblob = {};
	struct facility facility;

	if (facility_find(&facility))
		return (struct advice){};
	if (file_read(&sysinfo, "%s/sysinfo", procfs()))
		return no_facility("this machine is not an IBM Z", SIMULATE);
	if (strstr(sysinfo.data, "Control Program:"))
		return no_facility("guests of z/VM, KVM and QEMU have no counter facility",
				   "run Linux in an LPAR; or, " SIMULATE);
	return no_facility("this machine has no CPU-measurement counter facility", SIMULATE);
}

static struct advice load_failed(enum family family, const char *error)
{
	const char *module = families[family].module;
	const char *way_out = strstr(error, " is taken: ");
	struct advice advice = { .cause = "load-failed" };
	int len = way_out ? way_out - error + strlen(" is taken") : strlen(error);

	advice.reason = xasprintf("%s did not load: %.*s", module, len, error);
	if (way_out) {
		advice.cause = "name-taken";
		advice.next = xstrdup(way_out + strlen(" is taken: "));
	} else if (family == KVM_HV && strstr(error, "nested KVM")) {
		advice.cause = "no-facility";
		advice.next = xasprintf("%s, then run 'modprobe %s'",
					is_qemu() ? "restart QEMU with -machine pseries,cap-nested-papr=on" :
						    "make the partition KVM Capable on the HMC and restart it",
					module);
	} else {
		advice.next = xasprintf("put that right, then run 'modprobe %s'", module);
	}
	return advice;
}

/* Each says why the machine cannot have the PMU, if that is so. */
static struct advice (*const lacks[FAMILIES])(void) = {
	[KVM_HV]	= kvm_hv_lacks,
	[HV_24X7]	= hv_24x7_lacks,
	[IMC]		= imc_lacks,
	[CPUM_CF]	= cpum_cf_lacks,
};

static struct advice missing(enum family family)
{
	char *error __autofree = module_load_error(families[family].module);
	const char *module = families[family].module;
	bool simulator = module_loaded(SIM_MODULE);
	struct advice advice = simulator ? (struct advice){} : lacks[family]();

	if (advice.cause)
		return advice;
	if (error)
		return load_failed(family, error);
	return (struct advice){
		.cause = "not-loaded",
		.reason = xasprintf("%s is not loaded", module),
		.next = xasprintf("run 'modprobe %s'%s", module,
				  simulator ? ", which will use the simulator" : ""),
	};
}

/* The in-tree hv_24x7 does not tell, but hv_gpci beside it asks firmware the same. */
static bool collection_off(const struct pmu *pmu)
{
	u64 allowed;

	if (pmu->ours)
		return file_number(&allowed, "%s/firmware/collect_privileged", pmu->dir) && !allowed;
	return file_number(&allowed, "%s/devices/hv_gpci/interface/collect_privileged", sysfs()) &&
	       !allowed;
}

static struct advice hv_24x7_limits(const struct pmu *pmu)
{
	if (!collection_off(pmu))
		return (struct advice){};
	return advise("collection-off",
		      "performance information collection is switched off for this partition on the HMC, so it can count only its own virtual CPUs (domains 3 to 6 with lpar=0xffff)",
		      "on the HMC, run: chsyscfg -r lpar -m SYSTEM -i name=PARTITION,allow_perf_collection=1");
}

static struct advice cpum_cf_limits(void)
{
	char *sets __autofree = NULL;
	struct facility facility;

	if (facility_find(&facility))
		sets = facility_unauthorized(&facility);
	if (!sets)
		return (struct advice){};
	return (struct advice){
		.cause = "not-authorized",
		.reason = xasprintf("these counter sets are not authorized: %s", sets),
		.next = xstrdup("authorize them " AUTHORIZE),
	};
}

struct advice advice_for(enum family family)
{
	char *error __autofree = module_load_error(families[family].module);
	const struct pmu *pmu = pmu_preferred(family);
	struct advice advice = {};

	if (!pmu)
		return missing(family);
	if (family == HV_24X7)
		advice = hv_24x7_limits(pmu);
	if (family == CPUM_CF)
		advice = cpum_cf_limits();
	if (!advice.cause && !pmu->ours && error)
		return load_failed(family, error);
	return advice;
}

void advice_free(struct advice *advice)
{
	free(advice->reason);
	free(advice->next);
}
