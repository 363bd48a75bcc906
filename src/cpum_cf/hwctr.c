// SPDX-License-Identifier: GPL-2.0
/*
 * /dev/hwctr: whole counter sets of chosen CPUs, as raw totals.  Each open
 * file is one session, which START begins and STOP or closing ends.
 *
 * Locks, outermost first: a session's mutex, the CPU hotplug lock,
 * cf_sessions_lock.  Only the first is held while user memory is touched.
 */
#include <linux/bitmap.h>
#include <linux/capability.h>
#include <linux/cpu.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/smp.h>
#include <linux/uaccess.h>

#include "hwctr_mask.h"
#include "read.h"

/* What one CPU answered to a READ */
struct cf_reply {
	size_t size;
	u64 record[];
};

/**
 * struct cf_session - one open file
 * @lock: one ioctl at a time
 * @node: in cf_sessions while started
 * @sets: the sets asked for, 0 while idle
 * @asked: the CPUs asked for
 * @running: those that hold our references now; each CPU changes its own bit
 * @failed: some CPU could not start the sets
 * @replies: one for each CPU of @asked
 * @stride: the distance between them
 */
struct cf_session {
	struct mutex lock;
	struct list_head node;
	u16 sets;
	cpumask_var_t asked;
	cpumask_var_t running;
	bool failed;
	void *replies;
	size_t stride;
};

/*
 * Changed under the hotplug read lock and cf_sessions_lock.  The hotplug
 * callbacks, which exclude the former, walk it without a lock.
 */
static LIST_HEAD(cf_sessions);
static DEFINE_SPINLOCK(cf_sessions_lock);

static void cf_session_join(struct cf_session *session)
{
	if (!cpumask_test_and_set_cpu(smp_processor_id(), session->running))
		cf_sets_get(session->sets);
}

static void cf_session_leave(struct cf_session *session)
{
	if (cpumask_test_and_clear_cpu(smp_processor_id(), session->running))
		cf_sets_put(session->sets);
}

/* Both hotplug hooks run on the CPU concerned, with interrupts off.  The caller commits. */
void cf_hwctr_cpu_up(void)
{
	struct cf_session *session;

	list_for_each_entry(session, &cf_sessions, node)
		if (cpumask_test_cpu(smp_processor_id(), session->asked))
			cf_session_join(session);
}

void cf_hwctr_cpu_down(void)
{
	struct cf_session *session;

	list_for_each_entry(session, &cf_sessions, node)
		cf_session_leave(session);
}

static void cf_start_this_cpu(void *data)
{
	struct cf_session *session = data;
	unsigned int budget = CF_BUDGET;
	enum cf_set set;

	cf_session_join(session);
	cf_sets_commit(&budget);
	cf_for_each_set(set, session->sets) {
		int err = cf_set_status(set);

		if (err && err != -ENODEV)
			WRITE_ONCE(session->failed, true);
	}
}

static void cf_stop_this_cpu(void *data)
{
	unsigned int budget = CF_BUDGET;

	cf_session_leave(data);
	cf_sets_commit(&budget);
}

static struct cf_reply *cf_reply_of(const struct cf_session *session, unsigned int cpu)
{
	return session->replies + session->stride * bitmap_weight(cpumask_bits(session->asked), cpu);
}

static void cf_read_this_cpu(void *data)
{
	struct cf_session *session = data;
	struct cf_reply *reply = cf_reply_of(session, smp_processor_id());
	struct s390_ctrset_cpudata *record = (void *)reply->record;
	unsigned int budget = CF_BUDGET;
	enum cf_set set;

	record->cpu_nr = smp_processor_id();
	record->no_sets = 0;
	reply->size = sizeof(*record);
	cf_for_each_set(set, session->sets) {
		struct s390_ctrset_setdata *out = (void *)reply->record + reply->size;

		if (cf_read_set(cf_facility.pmu, set, out->cv, &budget))
			continue;
		out->set = cf_sets[set].mask;
		out->no_cnts = cf_facility.machine.size[set];
		reply->size += struct_size(out, cv, out->no_cnts);
		record->no_sets++;
	}
}

static int cf_session_start_cpus(struct cf_session *session)
{
	session->failed = false;
	cpus_read_lock();
	on_each_cpu_mask(session->asked, cf_start_this_cpu, session, true);
	if (session->failed) {
		on_each_cpu_mask(session->asked, cf_stop_this_cpu, session, true);
	} else {
		spin_lock(&cf_sessions_lock);
		list_add(&session->node, &cf_sessions);
		spin_unlock(&cf_sessions_lock);
	}
	cpus_read_unlock();
	return session->failed ? -EIO : 0;
}

static int cf_mask_from_user(struct cpumask *mask, const struct s390_ctrset_start *start)
{
	u64 *words = kcalloc(DIV_ROUND_UP(nr_cpu_ids, 64), sizeof(*words), GFP_KERNEL);
	unsigned int cpu;
	int err = 0;

	if (!words)
		return -ENOMEM;
	if (copy_from_user(words, (const void __force __user *)start->cpumask,
			   cf_hwctr_mask_size(start->cpumask_len, nr_cpu_ids)))
		err = -EFAULT;

	cpumask_clear(mask);
	for (cpu = 0; cpu < nr_cpu_ids; cpu++)
		if (cf_hwctr_mask_has(words, cpu))
			cpumask_set_cpu(cpu, mask);
	kfree(words);
	return err ?: cpumask_empty(mask) ? -EINVAL : 0;
}

/* The most bytes that one CPU adds to the reply to a READ */
static size_t cf_record_size(u16 sets)
{
	size_t size = sizeof(struct s390_ctrset_cpudata);
	enum cf_set set;

	cf_for_each_set(set, sets)
		size += sizeof(struct s390_ctrset_setdata) +
			cf_facility.machine.size[set] * sizeof(u64);
	return size;
}

static int cf_session_start(struct cf_session *session, struct s390_ctrset_start __user *arg)
{
	struct s390_ctrset_start start;
	size_t record_size;
	u16 refused;
	int err;

	if (session->sets)
		return -EBUSY;
	if (copy_from_user(&start, arg, sizeof(start)))
		return -EFAULT;
	if (start.version != S390_HWCTR_START_VERSION || !start.counter_sets ||
	    start.counter_sets & ~(u64)HWCTR_ALL)
		return -EINVAL;
	err = cf_mask_from_user(session->asked, &start);
	if (err)
		return err;

	record_size = cf_record_size(start.counter_sets);
	if (put_user(sizeof(struct s390_ctrset_read) + nr_cpu_ids * record_size, &arg->data_bytes))
		return -EFAULT;
	refused = start.counter_sets & ~cf_authorized(NULL);
	if (refused)
		return fwpmu_refuse(cf_facility.pmu, -EIO,
				    "hwctr: sets %#x are not authorized in the LPAR's profile",
				    refused);

	session->stride = sizeof(struct cf_reply) + record_size;
	session->replies = kvcalloc(cpumask_weight(session->asked), session->stride,
				    GFP_KERNEL_ACCOUNT);
	if (!session->replies)
		return -ENOMEM;
	session->sets = start.counter_sets;
	err = cf_session_start_cpus(session);
	if (err) {
		session->sets = 0;
		kvfree(session->replies);
	}
	return err;
}

static int cf_session_stop(struct cf_session *session)
{
	if (!session->sets)
		return -ENXIO;

	cpus_read_lock();
	spin_lock(&cf_sessions_lock);
	list_del(&session->node);
	spin_unlock(&cf_sessions_lock);
	on_each_cpu_mask(session->asked, cf_stop_this_cpu, session, true);
	cpus_read_unlock();

	session->sets = 0;
	kvfree(session->replies);
	return 0;
}

static int cf_session_read(struct cf_session *session, struct s390_ctrset_read __user *arg)
{
	void __user *to = (void __user *)arg + sizeof(*arg);
	unsigned int cpu;
	u64 cpus = 0;

	if (!session->sets)
		return -ENODATA;

	for_each_cpu(cpu, session->asked)
		cf_reply_of(session, cpu)->size = 0;
	cpus_read_lock();
	on_each_cpu_mask(session->running, cf_read_this_cpu, session, true);
	cpus_read_unlock();

	for_each_cpu(cpu, session->asked) {
		const struct cf_reply *reply = cf_reply_of(session, cpu);

		if (!reply->size)
			continue;
		if (copy_to_user(to, reply->record, reply->size))
			return -EFAULT;
		to += reply->size;
		cpus++;
	}
	return put_user(cpus, &arg->no_cpus);
}

static long cf_hwctr_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	struct cf_session *session = file->private_data;
	int err;

	if (mutex_lock_killable(&session->lock))
		return -EINTR;
	switch (cmd) {
	case S390_HWCTR_START:
		err = cf_session_start(session, (void __user *)arg);
		break;
	case S390_HWCTR_STOP:
		err = cf_session_stop(session);
		break;
	case S390_HWCTR_READ:
		err = cf_session_read(session, (void __user *)arg);
		break;
	default:
		err = -ENOTTY;
	}
	mutex_unlock(&session->lock);
	return err;
}

static void cf_session_free(struct cf_session *session)
{
	free_cpumask_var(session->asked);
	free_cpumask_var(session->running);
	kfree(session);
}

static int cf_hwctr_open(struct inode *inode, struct file *file)
{
	struct cf_session *session;

	if (!perfmon_capable())
		return -EPERM;

	session = kzalloc(sizeof(*session), GFP_KERNEL_ACCOUNT);
	if (!session)
		return -ENOMEM;
	if (!zalloc_cpumask_var(&session->asked, GFP_KERNEL) ||
	    !zalloc_cpumask_var(&session->running, GFP_KERNEL)) {
		cf_session_free(session);
		return -ENOMEM;
	}
	mutex_init(&session->lock);
	file->private_data = session;
	return nonseekable_open(inode, file);
}

static int cf_hwctr_release(struct inode *inode, struct file *file)
{
	cf_session_stop(file->private_data);
	cf_session_free(file->private_data);
	return 0;
}

static const struct file_operations cf_hwctr_fops = {
	.owner		= THIS_MODULE,
	.open		= cf_hwctr_open,
	.release	= cf_hwctr_release,
	.unlocked_ioctl	= cf_hwctr_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};

static struct miscdevice cf_hwctr_device = {
	.name	= S390_HWCTR_DEVICE,
	.minor	= MISC_DYNAMIC_MINOR,
	.fops	= &cf_hwctr_fops,
	.mode	= 0666,	/* the capability decides, so CAP_PERFMON is enough */
};

int cf_hwctr_init(void)
{
	int err = cf_facility.has_stcctm ? misc_register(&cf_hwctr_device) : 0;

	return err ? fwpmu_load_error(THIS_MODULE, err, "cannot register /dev/hwctr") : 0;
}

void cf_hwctr_exit(void)
{
	if (cf_facility.has_stcctm)
		misc_deregister(&cf_hwctr_device);
}
