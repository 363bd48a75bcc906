// SPDX-License-Identifier: GPL-2.0
/*
 * Somebody else's driver, written against the headers of release 0.1.0.  It
 * uses all that they offer.  If it stops building or counting, mend the
 * headers or the core: this file does not change.
 *
 * The parameter "value" is its firmware.  Event N of released_counter shows
 * N + 1 times that, released_gauge shows it, and released_own shows 7.
 */
#include <linux/module.h>
#include <fwpmu/backend.h>
#include <fwpmu/compat.h>
#include <fwpmu/core.h>
#include <fwpmu/counter.h>
#include <fwpmu/hcall.h>
#include <fwpmu/hwctrset.h>
#include <fwpmu/pure.h>
#include <fwpmu/seam_cpum_cf.h>
#include <fwpmu/seam_hv_24x7.h>
#include <fwpmu/seam_imc.h>
#include <fwpmu/seam_kvm_hv.h>
#include <fwpmu/text.h>
#include <fwpmu/tree.h>

#define EVENTS	4

FWPMU_PREFIX_PARAM(prefix);

static unsigned long long value, epoch;
module_param(value, ullong, 0644);
module_param(epoch, ullong, 0644);

static long status;
module_param(status, long, 0644);

static unsigned int ahead_ms = 1;

/* What a back end of somebody else's fills in */
#define HAS(type, member, ...) static_assert(__same_type(((type *)0)->member, __VA_ARGS__))

HAS(struct fwpmu_kvm_hv_seam, backend, struct fwpmu_backend);
HAS(struct fwpmu_kvm_hv_seam, get_state, long (*)(u64, u64, u64, void *, size_t, u64 *));
HAS(struct fwpmu_hv_24x7_seam, backend, struct fwpmu_backend);
HAS(struct fwpmu_hv_24x7_seam, catalog_page, long (*)(void *, u64, u64));
HAS(struct fwpmu_hv_24x7_seam, data, long (*)(const void *, size_t, void *, size_t));
HAS(struct fwpmu_hv_24x7_seam, counter_info, long (*)(void *, size_t));
HAS(struct fwpmu_hv_24x7_seam, system_parameter, long (*)(u32, void *, size_t));
HAS(struct fwpmu_hv_24x7_seam, processor, unsigned int (*)(void));
HAS(struct fwpmu_hv_24x7_seam, threads, unsigned int (*)(void));
HAS(struct fwpmu_hv_24x7_seam, moves, unsigned int (*)(void));
HAS(struct fwpmu_imc_backend, backend, struct fwpmu_backend);
HAS(struct fwpmu_imc_backend, tree, const struct fwpmu_tree *(*)(const char **));
HAS(struct fwpmu_imc_backend, cpu_chip, int (*)(unsigned int));
HAS(struct fwpmu_imc_backend, map, __be64 *(*)(u64, size_t));
HAS(struct fwpmu_imc_backend, unmap, void (*)(__be64 *));
HAS(struct fwpmu_imc_backend, store, void (*)(__be64 *, __be64));
HAS(struct fwpmu_tree, root, const void *(*)(const struct fwpmu_tree *));
HAS(struct fwpmu_tree, next_child, const void *(*)(const void *, const void *));
HAS(struct fwpmu_tree, name, const char *(*)(const void *));
HAS(struct fwpmu_tree, property, const void *(*)(const void *, const char *, size_t *));
HAS(struct fwpmu_tree, by_phandle, const void *(*)(const struct fwpmu_tree *, u32));
HAS(struct fwpmu_cpum_cf_backend, backend, struct fwpmu_backend);
HAS(struct fwpmu_cpum_cf_backend, cpu, const struct fwpmu_cpum_cf_cpu *);
HAS(struct fwpmu_cpum_cf_backend, facility, bool (*)(unsigned int));
HAS(struct fwpmu_cpum_cf_backend, type, u16 (*)(void));
HAS(struct fwpmu_cpum_cf_backend, listen, int (*)(fwpmu_cpum_cf_alert_t *));
HAS(struct fwpmu_cpum_cf_backend, unlisten, void (*)(void));
HAS(struct fwpmu_cpum_cf_cpu, qctri, int (*)(void *));
HAS(struct fwpmu_cpum_cf_cpu, lcctl, int (*)(u64));
HAS(struct fwpmu_cpum_cf_cpu, ecctr, int (*)(u64, u64 *));
HAS(struct fwpmu_cpum_cf_cpu, stcctm, int (*)(unsigned int, u64, __be64 *));
HAS(struct fwpmu_cpum_cf_cpu, tod, u64 (*)(void));
HAS(struct fwpmu_cpum_cf_cpu, tod_base, u64 (*)(void));
HAS(struct fwpmu_cpum_cf_cpu, speed, u32 (*)(void));

static_assert(sizeof(FWPMU_SEAM_KVM_HV FWPMU_SEAM_HV_24X7 FWPMU_SEAM_IMC FWPMU_SEAM_CPUM_CF) ==
	      sizeof("kvm-hvhv_24x7imccpum_cf"));
static_assert(S390_HWCTR_START_VERSION == 1 && _IOC_NR(S390_HWCTR_START) == 1 &&
	      _IOC_NR(S390_HWCTR_STOP) == 2 && _IOC_NR(S390_HWCTR_READ) == 3 &&
	      sizeof(struct s390_ctrset_start) == 40 && HWCTR_ALL == 0x2f);
static_assert(FWPMU_H_SUCCESS == 0 && FWPMU_H_BUSY == 1 && FWPMU_H_HARDWARE == -1 &&
	      FWPMU_H_FUNCTION == -2 && FWPMU_H_PRIVILEGE == -3 && FWPMU_H_PARAMETER == -4 &&
	      FWPMU_H_AUTHORITY == -10 && FWPMU_H_P2 == -55 && FWPMU_H_P3 == -56 &&
	      FWPMU_H_INVALID_ELEMENT_ID == -79 && FWPMU_H_INVALID_ELEMENT_SIZE == -80 &&
	      FWPMU_H_INVALID_ELEMENT_VALUE == -81 && FWPMU_H_LONG_BUSY_1_MSEC == 9900 &&
	      FWPMU_H_LONG_BUSY_100_SEC == 9905 && FWPMU_NAME_MAX == 255);

struct released_event {
	struct fwpmu_event base;
	u64 factor;
};

/* Each hook that the core must call, with those that undo another counted down */
static atomic_t attached, opened, started, commits;

static int released_attach(void)
{
	atomic_inc(&attached);
	return 0;
}

static void released_detach(void)
{
	atomic_dec(&attached);
}

static struct fwpmu_backend offered = {
	.seam = "released",
	.name = "simulator",
	.owner = THIS_MODULE,
};

static const struct fwpmu_backend real = {
	.seam = "released",
	.name = "hardware",
	.attach = released_attach,
	.detach = released_detach,
};

static int released_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	if (event->attr.config >= EVENTS)
		return fwpmu_refuse(pmu, -EINVAL, "no event %llu", event->attr.config);
	return 0;
}

static int released_open(struct fwpmu_event *ev)
{
	container_of(ev, struct released_event, base)->factor = ev->event->attr.config + 1;
	atomic_inc(&opened);
	return ev->pmu->priv == &value && ev->pmu->backend == &real ? 0 : -EINVAL;
}

static void released_close(struct fwpmu_event *ev)
{
	atomic_dec(&opened);
}

static int released_domain(struct fwpmu_pmu *pmu, unsigned int cpu)
{
	return 0;
}

static u64 value_of(struct fwpmu_event *ev)
{
	return READ_ONCE(value) * container_of(ev, struct released_event, base)->factor;
}

static void released_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	int err = fwpmu_hcall_errno(status);
	struct fwpmu_event *ev;

	fwpmu_account_call(pmu, "RELEASED_READ", status, request->count);
	if (err)
		fwpmu_account_failure(pmu, err, "status %ld", status);

	fwpmu_for_each_event(ev, request) {
		if (err)
			fwpmu_event_error(ev, err);
		else
			fwpmu_event_value(ev, value_of(ev), epoch);
	}

	ev = list_first_entry(&request->events, struct fwpmu_event, node);
	while (!err && request->ahead && (ev = fwpmu_next_ahead(ev)))
		fwpmu_event_ahead(ev, value_of(ev), epoch);
}

static void released_start(struct fwpmu_event *ev)
{
	atomic_inc(&started);
}

static void released_stop(struct fwpmu_event *ev)
{
	atomic_dec(&started);
}

static void released_commit(struct fwpmu_pmu *pmu)
{
	atomic_inc(&commits);
}

static int own_event_init(struct perf_event *event)
{
	return event->attr.type == event->pmu->type ? fwpmu_event_admit(event) : -ENOENT;
}

static int own_add(struct perf_event *event, int flags)
{
	return 0;
}

static void own_del(struct perf_event *event, int flags)
{
	struct fwpmu_counter counter = { .prev = 5, .epoch = 0, .valid = true };
	struct fwpmu_pmu *pmu = to_fwpmu_pmu(event->pmu);
	u64 delta;

	if (!fwpmu_counter_update(&counter, 12, 0, &delta))
		local64_set(&event->count, delta);
	if (fwpmu_counter_update(&counter, 13, 1, &delta))
		fwpmu_account_reset(pmu);
	fwpmu_account_gap(pmu);
	fwpmu_account_read(pmu);
}

static void own_start_stop(struct perf_event *event, int flags)
{
}

static void own_read(struct perf_event *event)
{
}

static const struct fwpmu_driver drivers[] = {
	{
		.module = THIS_MODULE,
		.flags = FWPMU_NMI_SAFE,
		.event_size = sizeof(struct released_event),
		.way_out = "load with prefix=",
		.ahead_ms = &ahead_ms,
		.check = released_check,
		.open = released_open,
		.close = released_close,
		.domain = released_domain,
		.fetch = released_fetch,
		.start = released_start,
		.stop = released_stop,
		.commit = released_commit,
	}, {
		.module = THIS_MODULE,
		.flags = FWPMU_GAUGE | FWPMU_TASKS,
		.event_size = sizeof(struct released_event),
		.way_out = "load with prefix=",
		.check = released_check,
		.open = released_open,
		.close = released_close,
		.fetch = released_fetch,
	}, {
		.module = THIS_MODULE,
		.flags = FWPMU_TASKS | FWPMU_CPU_LOCAL | FWPMU_OWN_CALLBACKS,
		.way_out = "load with prefix=",
	},
};

static const char *const names[] = { "released_counter", "released_gauge", "released_own" };
static struct fwpmu_pmu *pmus[ARRAY_SIZE(drivers)];

static ssize_t hooks_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "attached=%d opened=%d started=%d committed=%d\n",
			  atomic_read(&attached), atomic_read(&opened), atomic_read(&started),
			  !!atomic_read(&commits));
}
static DEVICE_ATTR_RO(hooks);

static struct attribute *released_attrs[] = { &dev_attr_hooks.attr, NULL };
static const struct attribute_group released_group = { .attrs = released_attrs };

static int released_register(struct fwpmu_pmu *pmu)
{
	char unit[] = "a\tb";
	int err;

	pmu->priv = &value;
	if (pmu->driver->flags & FWPMU_OWN_CALLBACKS) {
		pmu->pmu.event_init = own_event_init;
		pmu->pmu.add = own_add;
		pmu->pmu.del = own_del;
		pmu->pmu.start = own_start_stop;
		pmu->pmu.stop = own_start_stop;
		pmu->pmu.read = own_read;
	}

	if (!fwpmu_name_ok(pmu->name, strlen(pmu->name)) || fwpmu_event_name_ok("a.unit", 6))
		return fwpmu_load_error(THIS_MODULE, -EINVAL, "names are judged differently");
	fwpmu_text_clean(unit, strlen(unit));

	err = fwpmu_pmu_add_file(pmu, "format", "event", "config:0-%d", 7) ?:
	      fwpmu_pmu_add_file(pmu, "events", "triple", "event=2") ?:
	      fwpmu_pmu_add_property(pmu, "triple", "unit", unit) ?:
	      fwpmu_pmu_add_group(pmu, &released_group);
	if (err == -ENOMEM)
		return fwpmu_no_memory(THIS_MODULE);
	return fwpmu_pmu_files_error(pmu, err) ?: fwpmu_pmu_register(pmu);
}

static void released_exit(void)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(pmus); i++)
		fwpmu_pmu_destroy(pmus[i]);
	fwpmu_backend_put(&real);
}

static int __init released_init(void)
{
	const struct fwpmu_backend *backend;
	unsigned int waited_ms = 0;
	size_t i;
	int err;

	err = fwpmu_backend_register(&offered);
	if (err)
		return err;
	fwpmu_backend_unregister(&offered);

	if (!fwpmu_hcall_wait(FWPMU_H_BUSY, &waited_ms) || fwpmu_hcall_wait(0, &waited_ms))
		return fwpmu_load_error(THIS_MODULE, -EINVAL, "statuses are judged differently");

	backend = fwpmu_backend_get(THIS_MODULE, "released", &real, "nothing");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	for (i = 0; !err && i < ARRAY_SIZE(pmus); i++) {
		pmus[i] = fwpmu_pmu_create(&drivers[i], backend, prefix, names[i]);
		err = PTR_ERR_OR_ZERO(pmus[i]) ?: released_register(pmus[i]);
	}
	if (err)
		released_exit();
	return err;
}

module_init(released_init);
module_exit(released_exit);

MODULE_DESCRIPTION("A driver written against fwpmu 0.1.0, for tests");
MODULE_LICENSE("GPL");
