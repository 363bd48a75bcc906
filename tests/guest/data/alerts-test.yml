# SPDX-License-Identifier: GPL-2.0
#
# For "promtool test rules": each alert fires for one series, and not for its neighbour.
rule_files: [/data/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'fwpmu_last_update_timestamp_seconds{instance="a"}', values: 0+60x40}
      - {series: 'fwpmu_last_update_timestamp_seconds{instance="b"}', values: 0x40}
      - {series: 'fwpmu_place_up{instance="a",pmu="hv_24x7",scope="lpar",id="1"}', values: 1x40}
      - {series: 'fwpmu_place_up{instance="a",pmu="hv_24x7",scope="lpar",id="2"}', values: 0x40}
      - {series: 'fwpmu_place_up{instance="a",pmu="imc",scope="chip",id="0"}', values: 0x40}
      - {series: 'fwpmu_driver_resets_total{instance="a",pmu="hv_24x7"}', values: 0x30 8x10}
      - {series: 'fwpmu_driver_resets_total{instance="a",pmu="cpum_cf"}', values: 8x40}
      - {series: 'fwpmu_pool_used_bytes{instance="a",id="heap"}', values: 95x40}
      - {series: 'fwpmu_pool_limit_bytes{instance="a",id="heap"}', values: 100x40}
      - {series: 'fwpmu_pool_used_bytes{instance="a",id="pagetable"}', values: 5x40}
      - {series: 'fwpmu_pool_limit_bytes{instance="a",id="pagetable"}', values: 0x40}
      - {series: 'fwpmu_elsewhere_ratio{id="1"}', values: 0.5x40}
      - {series: 'fwpmu_elsewhere_ratio{id="2"}', values: 0.5x40}
      - {series: 'fwpmu_events_total{id="1",event="HPM_PCYC,domain=6"}', values: 0+6e10x40}
      - {series: 'fwpmu_events_total{id="2",event="HPM_PCYC,domain=6"}', values: 0+60x40}
      - {series: 'fwpmu_wait_seconds_total{id="1"}', values: 0+60x40}
      - {series: 'fwpmu_wait_seconds_total{id="2"}', values: 0+60x40}
      - {series: 'fwpmu_wait_seconds_total{id="3"}', values: 0+1x40}
      - {series: 'fwpmu_physc{id="1"}', values: 4x40}
      - {series: 'fwpmu_physc{id="2"}', values: 40x40}
      - {series: 'fwpmu_physc{id="3"}', values: 0.01x40}
    alert_rule_test:
      - alertname: FwpmuPartitionWaits
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, id: "1"}
            exp_annotations: {summary: Partition 1 waits for processor time}
      - alertname: FwpmuStale
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations: {summary: fwpmu watch has stopped writing on b}
      - alertname: FwpmuFirmwareSilent
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, pmu: imc, scope: chip}
            exp_annotations: {summary: No chip of imc answers on a}
      - alertname: FwpmuCountersReset
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: info, instance: a, pmu: hv_24x7}
            exp_annotations: {summary: Counts of hv_24x7 were lost on a}
      - alertname: FwpmuPoolNearlyFull
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, id: heap}
            exp_annotations: {summary: "The hypervisor's heap is over 90% full on a"}
      - alertname: FwpmuPartitionFarFromHome
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: info, id: "1"}
            exp_annotations: {summary: Partition 1 often runs outside its home node}
