// SPDX-License-Identifier: GPL-2.0
/* Why a PMU is missing or limited, and what to do about it. */
#include "fwpmu/status.h"
#include "lib/system/distribution.h"
#include "lib/system/simfs.h"

#define SIGN	"sign the modules with a key that the kernel trusts, as install.md of the manual describes"

static const struct advisor *advisor_of(const struct family *family)
{
	return &server_of(family)->advisor;
}

static char *take_over(const struct family *family)
{
	const char *module = advisor_of(family)->in_tree_module;
	char *next = module && module_loaded(module) ? xasprintf("run 'rmmod %s'", module) :
						       boot_without(advisor_of(family)->initcalls);

	if (family->shares)
		append(&next, "; ", "or load with prefix=fw_, which needs no reboot");
	return next;
}

/* What keeps the installed module out, whatever the machine has */
static struct advice barred(const char *module)
{
	char *other = module_other_kernel(module), *way;

	if (other)
		return (struct advice){ "other-kernel", other, xstrdup(REBUILD) };
	way = module_unsupported(module);
	if (way)
		return (struct advice){ "unsupported", xasprintf(UNSUPPORTED, module), way };
	if (module_lacks_signature(module))
		return (struct advice){
			.cause = "unsigned",
			.reason = xasprintf("this kernel enforces module signatures, and %s is unsigned",
					    module),
			.next = xstrdup(SIGN),
		};
	return (struct advice){};
}

/* @holder is the in-tree driver's PMU, if that is there. */
static struct advice load_failed(const struct family *family, const struct pmu *holder,
				 const char *error)
{
	int err = module_load_errno(family->module);
	struct advice advice = {};

	if (holder && advisor_of(family)->initcalls && (!err || err == EBUSY))
		return (struct advice){
			.cause = "name-taken",
			.reason = xasprintf("%s did not load: the PMU name %s is taken",
					    family->module, holder->name),
			.next = take_over(family),
		};

	if (advisor_of(family)->load_failed)
		advice = advisor_of(family)->load_failed(err);
	advice.cause = advice.cause ?: "load-failed";
	advice.reason = xasprintf("%s did not load: %s", family->module, error);
	advice.next = advice.next ?:
		      xasprintf("put that right, then run 'modprobe %s'", family->module);
	return advice;
}

static struct advice missing(const struct family *family)
{
	char *error __autofree = module_load_error(family->module);
	const char *module = family->module;
	bool simulator = module_loaded(SIM_MODULE);
	const struct advisor *advisor = advisor_of(family);
	struct advice advice = simulator || !advisor->lacks ? (struct advice){} : advisor->lacks();

	if (advice.cause) {
		if (strstr(advice.next, SIMULATE) && module_lacks_signature(SIM_MODULE))
			append(&advice.next, "; ", "but this kernel refuses an unsigned module, so first " SIGN);
		return advice;
	}
	advice = barred(module);
	if (advice.cause)
		return advice;
	if (error)
		return load_failed(family, NULL, error);
	if (module_not_installed(module))
		return (struct advice){
			.cause = "not-loaded",
			.reason = xasprintf("%s is not installed for this kernel", module),
			.next = xasprintf("install or " REBUILD ", then run 'modprobe %s'", module),
		};
	return (struct advice){
		.cause = "not-loaded",
		.reason = xasprintf("%s is not loaded", module),
		.next = xasprintf("run 'modprobe %s'%s", module,
				  simulator ? ", which will use the simulator" : ""),
	};
}

struct advice advice_for(const struct family *family)
{
	char *error __autofree = module_load_error(family->module);
	const struct pmu *pmu = pmu_preferred(family);
	struct advice advice = {};

	if (!pmu)
		return missing(family);
	if (advisor_of(family)->limits)
		advice = advisor_of(family)->limits(pmu);
	if (advice.cause || pmu->ours)
		return advice;
	advice = barred(family->module);
	return error && !advice.cause ? load_failed(family, pmu, error) : advice;
}

void advice_free(struct advice *advice)
{
	free(advice->reason);
	free(advice->next);
}
