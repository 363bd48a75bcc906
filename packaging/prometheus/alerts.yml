# SPDX-License-Identifier: GPL-2.0
#
# For rule_files in prometheus.yml.  The limits are starting points.
groups:
  - name: fwpmu
    rules:
      # The unit leaves this series behind when the service dies.
      - alert: FwpmuStale
        expr: time() - fwpmu_last_update_timestamp_seconds > 300
        labels: {severity: warning}
        annotations:
          summary: "fwpmu watch has stopped writing on {{ $labels.instance }}"

      # A partition that was shut down is no fault, so this takes all places of a kind.
      - alert: FwpmuFirmwareSilent
        expr: max by (instance, pmu, scope) (fwpmu_place_up) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "No {{ $labels.scope }} of {{ $labels.pmu }} answers on {{ $labels.instance }}"

      - alert: FwpmuCountersReset
        expr: increase(fwpmu_driver_resets_total[15m]) > 0
        labels: {severity: info}
        annotations:
          summary: "Counts of {{ $labels.pmu }} were lost on {{ $labels.instance }}"

      - alert: FwpmuPoolNearlyFull
        expr: fwpmu_pool_used_bytes / (fwpmu_pool_limit_bytes > 0) > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The hypervisor's {{ $labels.id }} is over 90% full on {{ $labels.instance }}"

      # Needs --view entitlement.  A large partition may wait more, in all.
      - alert: FwpmuPartitionWaits
        expr: >
          rate(fwpmu_wait_seconds_total[10m]) > 0.1
          and rate(fwpmu_wait_seconds_total[10m]) > 0.1 * avg_over_time(fwpmu_physc[10m])
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Partition {{ $labels.id }} waits for processor time"

      # Needs --view affinity.  An idle partition's shares mean little.
      - alert: FwpmuPartitionFarFromHome
        expr: >
          avg_over_time(fwpmu_elsewhere_ratio[15m]) > 0.2
          and on (instance, pmu, scope, id)
          sum without (event) (rate(fwpmu_events_total{event=~".*PCYC,.*"}[15m])) > 1e8
        for: 15m
        labels: {severity: info}
        annotations:
          summary: "Partition {{ $labels.id }} often runs outside its home node"
