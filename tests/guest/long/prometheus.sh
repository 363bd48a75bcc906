#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# lab: --with prometheus,prometheus-node-exporter --memory 2048 --timeout 900
# lab: --copy packaging/prometheus/alerts.yml
# Debian's Prometheus scrapes its node_exporter, which reads the file that watch keeps.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

RATE=2500000000
# The totals are up to a second old, and more on a busy host.
WINDOW=180
file=/tmp/textfile/fwpmu.prom

# query EXPRESSION: its one value
query() {
	promtool query instant http://127.0.0.1:9090 "$1" 2>/dev/null | sed -n 's/.*=> \([^ ]*\) @.*/\1/p'
}

ok "the alert rules do what their test says" promtool test rules /tests/data/alerts-test.yml

must fwpmu sim start
must fwpmu sim rate hv_24x7/HPM_PCYC,domain=2,core=1/ $RATE
mkdir /tmp/textfile
cat >/tmp/odd.json <<'END'
[{"MetricName": "a\"} 1\nx{", "MetricExpr": "PM_PB_CYC", "BriefDescription": "\\n \" \n# TYPE"}]
END
fwpmu watch --view memory,pools,cycles,capacity,affinity,neighbours,entitlement \
	--metrics /tmp/odd.json -M 'a"} 1 x{' -e 'hv_24x7/PM_PB_CYC,chip=?,name="}"/' --prometheus $file &
pids=$!
until [ -e $file ]; do must kill -0 $! && sleep 0.1; done
ok "promtool finds no fault in the file" sh -c "promtool check metrics <$file"

cat >/tmp/prometheus.yml <<'END'
rule_files: [/data/alerts.yml]
scrape_configs:
  - {job_name: node, scrape_interval: 5s, static_configs: [{targets: ["127.0.0.1:9100"]}]}
END
ip link set lo up
prometheus-node-exporter --web.listen-address=127.0.0.1:9100 --collector.disable-defaults \
	--collector.textfile --collector.textfile.directory=/tmp/textfile 2>/tmp/exporter.log &
pids="$pids $!"
prometheus --web.listen-address=127.0.0.1:9090 --config.file=/tmp/prometheus.yml \
	--storage.tsdb.path=/tmp/tsdb 2>/tmp/prometheus.log &
pids="$pids $!"

series='fwpmu_cycles_total{scope="core",id="1"}'
# promtool is slow to start, and would hold up the scrapes that it waits for.
until wget -qO- "http://127.0.0.1:9090/api/v1/query?query=fwpmu_place_up" 2>/dev/null | grep -q core; do
	# shellcheck disable=SC2086 # several
	must kill -0 $pids
	sleep 3
done
sleep $((WINDOW + 10))
rate=$(query "rate(${series}[${WINDOW}s] @ $(($(date +%s) - 5)))")
diag "rate() gives $rate for $RATE"
is "$(awk "BEGIN { print ($rate > 0.98 * $RATE && $rate < 1.02 * $RATE) }")" 1 "rate() is right within 2%"
is "$(query 'max_over_time(node_textfile_scrape_error[5m])')" 0 "no scrape met half a file"
# shellcheck disable=SC2016 # PromQL's raw string
is "$(query 'count(fwpmu_events_total{event=`PM_PB_CYC,name="}"`})')" 2 "a label stays text"
is "$(query 'fwpmu_driver_failures_total{pmu="kvm-hv"}')" 0 "the drivers' accounts are there"

# shellcheck disable=SC2086 # several
kill $pids
wait
done_testing
