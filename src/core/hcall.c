// SPDX-License-Identifier: GPL-2.0
/* What a hypercall's status means to a driver. */
#include <linux/delay.h>
#include <linux/errno.h>
#include <linux/export.h>
#include <linux/kernel.h>
#include <fwpmu/compat.h>
#include <fwpmu/hcall.h>

#define HCALL_WAIT_LIMIT_MS	250

static bool is_long_busy(long status)
{
	return status >= FWPMU_H_LONG_BUSY_1_MSEC && status <= FWPMU_H_LONG_BUSY_100_SEC;
}

/**
 * fwpmu_hcall_errno() - translate a hypercall's status
 * @status: the status
 *
 * Return: 0; -EBUSY if the call should be repeated; -ENODEV if the hypervisor
 * does not have it; -EACCES if this partition may not make it; else -EIO.
 */
int fwpmu_hcall_errno(long status)
{
	switch (status) {
	case FWPMU_H_SUCCESS:
		return 0;
	case FWPMU_H_BUSY:
		return -EBUSY;
	case FWPMU_H_FUNCTION:
		return -ENODEV;
	case FWPMU_H_PRIVILEGE:
	case FWPMU_H_AUTHORITY:
		return -EACCES;
	default:
		return is_long_busy(status) ? -EBUSY : -EIO;
	}
}
EXPORT_SYMBOL_GPL(fwpmu_hcall_errno);

/**
 * fwpmu_hcall_wait() - sleep as a busy hypervisor asks, within a bound
 * @status: the status of the last attempt
 * @waited_ms: time slept for this call so far; start it at 0
 *
 * Context: May sleep.
 * Return: true if the call should be repeated now.
 */
bool fwpmu_hcall_wait(long status, unsigned int *waited_ms)
{
	unsigned int ms;

	if (status == FWPMU_H_BUSY)
		ms = *waited_ms + 1;
	else if (is_long_busy(status))
		ms = int_pow(10, status - FWPMU_H_LONG_BUSY_1_MSEC);
	else
		return false;

	if (*waited_ms >= HCALL_WAIT_LIMIT_MS)
		return false;

	ms = min(ms, HCALL_WAIT_LIMIT_MS - *waited_ms);
	fsleep(ms * 1000UL);
	*waited_ms += ms;
	return true;
}
EXPORT_SYMBOL_GPL(fwpmu_hcall_wait);
