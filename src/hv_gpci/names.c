// SPDX-License-Identifier: GPL-2.0
/* The formats and the named events.  No catalog has them: a request's number fixes its layout. */
#include "driver.h"

#define NAME_SIZE	128

static const char *const formats[][2] = {
	{ "request",			"config:0-31" },
	{ "starting_index",		"config:32-63" },
	{ "phys_processor_idx",		"config:32-63" },
	{ "sibling_part_id",		"config:32-63" },
	{ "hw_chip_id",			"config:32-63" },
	{ "partition_id",		"config:32-63" },
	{ "secondary_index",		"config1:0-15" },
	{ "counter_info_version",	"config1:16-23" },
	{ "length",			"config1:24-31" },
	{ "offset",			"config1:32-63" },
};

/**
 * struct counters - those of one request, which lie side by side
 * @request: its number
 * @offset: of the first
 * @old: GPCI_VERSION has withdrawn them
 * @term: for the index
 * @stem: what their names begin with
 * @names: the rest of each, with spaces between them
 */
struct counters {
	u16 request, offset;
	bool old;
	const char *term, *stem, *names;
};

static const struct counters all_counters[] = {
	{ 0x10, 0, false, "phys_processor_idx=?", "dispatch_timebase_by_processor",
	  "processor_time_in_timebase_cycles" },
	{ 0x20, 0x8, false, "sibling_part_id=?",
	  "entitled_capped_uncapped_donated_idle_timebase_by_partition",
	  "entitled_cycles consumed_capped_cycles consumed_uncapped_cycles cycles_donated purr_idle_cycles" },
	{ 0x30, 0x8, true, "sibling_part_id=?", "run_instructions_run_cycles_by_partition",
	  "instructions_completed cycles" },
	{ 0x50, 0x10, true, "hw_chip_id=?", "processor_bus_utilization_abc_links",
	  "total_link_cycles idle_cycles_for_a_link idle_cycles_for_b_link idle_cycles_for_c_link" },
	{ 0x60, 0x10, true, "hw_chip_id=?", "processor_bus_utilization_wxyz_links",
	  "total_link_cycles idle_cycles_for_w_link idle_cycles_for_x_link idle_cycles_for_y_link idle_cycles_for_z_link" },
	{ 0x70, 0x10, true, "hw_chip_id=?", "processor_bus_utilization_gx_links_gx0_in",
	  "address_cycles data_cycles retries bus_cycles cycles_total" },
	{ 0x70, 0x38, true, "hw_chip_id=?", "processor_bus_utilization_gx_links_gx0_out",
	  "address_cycles data_cycles retries bus_cycles cycles_total" },
	{ 0x70, 0x60, true, "hw_chip_id=?", "processor_bus_utilization_gx_links_gx1_in",
	  "address_cycles data_cycles retries bus_cycles cycles_total" },
	{ 0x70, 0x88, true, "hw_chip_id=?", "processor_bus_utilization_gx_links_gx1_out",
	  "address_cycles data_cycles retries bus_cycles cycles_total" },
	{ 0x80, 0x10, true, "hw_chip_id=?", "processor_bus_utilization_mc_links",
	  "mc0_frames mc0_reads mc0_write mc0_total_cycles mc1_frames mc1_reads mc1_writes mc1_total_cycles" },
	{ 0x94, 0x8, true, "phys_processor_idx=?", "processor_core_utilization",
	  "cycles_across_any_thread timebase_at_collection purr_cycles sum_of_cycles_across_all_threads instructions_completed" },
	{ 0xe0, 0x8, false, "partition_id=?", "partition_hypervisor_queuing_times",
	  "time_waiting_for_entitlement times_waited_for_entitlement time_waiting_for_phys_processor times_waited_for_phys_processor" },
	{ 0xe0, 0x28, false, "partition_id=?", "partition_hypervisor_queuing_times_dispatches",
	  "on_home_core on_home_primary_affinity_domain on_home_secondary_affinity_domain off_home_secondary_affinity_domain on_dedicated_processor_donating_cycles" },
	{ 0xf0, 0, false, "starting_index=0xffffffff", "system_hypervisor_times_time_spent",
	  "to_dispatch_virtual_processors processing_virtual_processor_timers managing_partitions_over_entitlement on_system_management" },
	{ 0xf4, 0, false, "starting_index=0xffffffff", "system_tlbie_count_and_time",
	  "tlbie_instructions_issued time_spent_issuing_tlbies" },
	{ 0x100, 0x8, false, "partition_id=?", "partition_instruction_count_and_time",
	  "instructions_performed time_collected" },
};

static int add_events(struct fwpmu_pmu *pmu, const struct counters *counters)
{
	unsigned int offset = counters->offset;
	const char *word = counters->names;
	char name[NAME_SIZE];
	int err = 0;

	for (; *word && !err; offset += sizeof(u64)) {
		int len = strcspn(word, " ");

		snprintf(name, sizeof(name), "%s_%.*s", counters->stem, len, word);
		err = fwpmu_pmu_add_file(pmu, "events", name,
					 "request=0x%X,%s,counter_info_version=%#x,length=8,offset=%s%X",
					 counters->request, counters->term, GPCI_VERSION,
					 offset ? "0x" : "", offset);
		word = skip_spaces(word + len);
	}
	return err;
}

int gpci_add_names(struct fwpmu_pmu *pmu, unsigned int version)
{
	size_t i;
	int err = 0;

	for (i = 0; i < ARRAY_SIZE(formats) && !err; i++)
		err = fwpmu_pmu_add_file(pmu, "format", formats[i][0], "%s", formats[i][1]);
	for (i = 0; i < ARRAY_SIZE(all_counters) && !err; i++)
		if (!all_counters[i].old || version < GPCI_VERSION)
			err = add_events(pmu, &all_counters[i]);
	return err;
}
