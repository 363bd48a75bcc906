/* SPDX-License-Identifier: GPL-2.0 */
/* The hv_gpci reader on the simulator's firmware, without a kernel. */
#ifndef HV_GPCI_FIRMWARE_H
#define HV_GPCI_FIRMWARE_H

#include "../../src/hv_gpci/reader.h"
#include "../../src/sim/hv_gpci/totals.h"

static struct {
	struct pvm_machine machine;
	struct info_firmware firmware;
	struct gpci_reader reader;
	unsigned int calls;
	u64 now;
	/* Optional; may change a reply and its status before they are judged. */
	void (*meddle)(struct gpci_reply *reply);
} bench;

u64 pvm_now_us(const struct pvm_machine *machine)
{
	return bench.now;
}

/* Each counter's value tells whose it is, and of when. */
static inline u64 value_of(u32 request, u32 index, u32 which)
{
	return (u64)(request & 0xfff) << 48 | (u64)index << 32 | which << 24 | bench.now;
}

u64 info_value(const struct pvm_machine *machine, const struct info_firmware *firmware,
	       const struct info_counter *counter, u64 now_us)
{
	return value_of(counter->request->number, counter->index, counter->which);
}

static inline int bench_call(struct gpci_reply *reply)
{
	bench.calls++;
	gpci_build(reply);
	reply->status = info_answer(&bench.machine, &bench.firmware, reply->buf, GPCI_BUFFER);
	if (bench.meddle)
		bench.meddle(reply);
	return reply->status == FWPMU_H_BUSY ? -EBUSY : gpci_parse(reply);
}

int gpci_call(struct gpci_reader *reader, struct gpci_kept *kept)
{
	kept->asked_ns = bench.now;
	kept->moves = bench.machine.migrations;
	return bench_call(&kept->reply);
}

static inline void bench_reset(u32 partitions, u32 quirks)
{
	bench.machine = (struct pvm_machine) {
		.sockets = 16, .chips_per_socket = 1, .cores_per_chip = 15, .cores = 240,
		.partitions = partitions, .privileged = 1, .absent = U16_MAX,
	};
	bench.firmware = (struct info_firmware) { .version = 8, .room = PVM_PAGE, .quirks = quirks };
	bench.meddle = NULL;
	bench.reader.serial = 0;
	bench.now = 1;
	for (u32 lpar = 1; lpar <= partitions; lpar++)
		bench.machine.lpars[lpar].vcpus = 1 + lpar % 3;
	/* Each by itself, so that the sanitizer sees its ends */
	for (size_t i = 0; i < GPCI_KEPT; i++)
		bench.reader.kept[i].reply.buf = bench.reader.kept[i].reply.buf ?: malloc(GPCI_BUFFER);
}

/* Returns the calls that it took. */
static inline unsigned int bench_read(struct gpci_counter *counters, size_t count, bool ahead)
{
	unsigned int calls = bench.calls, poor_calls = 0;

	for (size_t i = 0; i < count; i++) {
		counters[i].next = i + 1 < count ? &counters[i + 1] : NULL;
		counters[i].err = 1;
	}
	gpci_read(&bench.reader, counters, ahead, &poor_calls);
	return bench.calls - calls;
}

#endif /* HV_GPCI_FIRMWARE_H */
