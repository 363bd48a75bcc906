// SPDX-License-Identifier: GPL-2.0
/* An open nest event: one big-endian word of its chip's window. */
#include "imc.h"

/**
 * struct imc_event - the driver's state for one event
 * @base: the core's
 * @window: of the chip on which it was opened
 * @counter: its word
 * @in_outage: since the start, a value was read from an engine that had stopped
 * @outage_value: that value
 */
struct imc_event {
	struct fwpmu_event base;
	struct imc_window *window;
	const __be64 *counter;
	bool in_outage;
	u64 outage_value;
};

static struct imc_event *to_imc_event(struct fwpmu_event *ev)
{
	return container_of(ev, struct imc_event, base);
}

static int imc_cpu_chip(struct fwpmu_pmu *pmu, unsigned int cpu)
{
	struct imc_unit *unit = pmu->priv;
	int chip = unit->machine->backend->cpu_chip(cpu);

	return chip >= 0 && xa_load(&unit->windows, chip) ? chip : -ENODEV;
}

static int imc_check(struct fwpmu_pmu *pmu, struct perf_event *event)
{
	struct imc_unit *unit = pmu->priv;
	u64 config = event->attr.config;
	const char *fault;

	if (is_sampling_event(event))
		return fwpmu_refuse(pmu, -EINVAL, "nest events cannot sample");

	/* Nothing implements rvalue and mode: ignoring them would mislead. */
	if (upper_32_bits(config))
		return fwpmu_refuse(pmu, -EINVAL,
				    "config %#llx: rvalue, mode and the bits above must be 0",
				    config);

	fault = imc_offset_fault(&unit->layout, config);
	if (fault)
		return fwpmu_refuse(pmu, -EINVAL, "offset %#llx %s", config, fault);
	return 0;
}

static int imc_open(struct fwpmu_event *ev)
{
	struct imc_event *event = to_imc_event(ev);
	struct imc_unit *unit = ev->pmu->priv;
	int chip = imc_cpu_chip(ev->pmu, ev->event->cpu);

	if (chip < 0)
		return fwpmu_refuse(ev->pmu, chip, "the chip of CPU %d is not in the device tree",
				    ev->event->cpu);

	event->window = xa_load(&unit->windows, chip);
	event->counter = event->window->counters + ev->event->attr.config / sizeof(__be64);
	return event->window->engine ? imc_engine_get(event->window) : 0;
}

static void imc_close(struct fwpmu_event *ev)
{
	struct imc_window *window = to_imc_event(ev)->window;

	if (window->engine)
		imc_engine_put(window);
}

static void imc_stop(struct fwpmu_event *ev)
{
	to_imc_event(ev)->in_outage = false;
}

/*
 * What an engine posted before it stopped is good, and is handed over once.
 * From then on the same value would pass for an idle unit, so it is an error.
 * While the engine starts, a value may be from before the wipe or after it.
 */
static void imc_answer_in_outage(struct imc_event *event, u64 state, u64 value, u64 epoch)
{
	if (state == IMC_STARTING || (event->in_outage && event->outage_value == value)) {
		fwpmu_event_error(&event->base, -EIO);
		return;
	}
	event->in_outage = true;
	event->outage_value = value;
	fwpmu_event_value(&event->base, value, epoch);
}

/* A request is from one CPU, so its events have one window. */
static void imc_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct imc_window *stopped = NULL;
	u64 outage = IMC_RUNNING;
	struct fwpmu_event *ev;

	fwpmu_for_each_event(ev, request) {
		struct imc_event *event = to_imc_event(ev);
		struct imc_engine *engine = event->window->engine;
		u64 value = be64_to_cpu(READ_ONCE(*event->counter));
		u64 state = IMC_RUNNING, epoch = 0;

		if (likely(engine)) {
			/* The status announces a wipe, so it is read second. */
			dma_rmb();
			state = imc_engine_state(engine);
			epoch = atomic_read(&engine->epoch);
		}

		if (likely(state == IMC_RUNNING)) {
			event->in_outage = false;
			fwpmu_event_value(ev, value, epoch);
		} else {
			imc_answer_in_outage(event, state, value, epoch);
			stopped = event->window;
			outage = state;
		}
	}
	if (unlikely(stopped))
		imc_report_outage(stopped, outage);
}

static void imc_place(struct fwpmu_event *ev, char *text, size_t size)
{
	snprintf(text, size, "chip %d", to_imc_event(ev)->window->chip);
}

const struct fwpmu_driver imc_driver = {
	.module		= THIS_MODULE,
	.flags		= FWPMU_NMI_SAFE,
	.event_size	= sizeof(struct imc_event),
	.way_out	= "boot with initcall_blacklist=opal_imc_driver_init, or load with prefix=fw_",
	.check		= imc_check,
	.open		= imc_open,
	.close		= imc_close,
	.domain		= imc_cpu_chip,
	.fetch		= imc_fetch,
	.stop		= imc_stop,
	.place		= imc_place,
};
