#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: x86_64
# lab: --with prometheus,sed --memory 2048 --timeout 900 --copy packaging/prometheus
# What the unit leaves of the file when watch has died raises FwpmuStale.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

STAMP=fwpmu_last_update_timestamp_seconds
export FILE=/tmp/fwpmu.prom

# The guest has no systemd.  These lines mean the same to a shell, but for "-" and "$$".
stop_post() {
	sed -n 's/\$\$/$/g; s/^ExecStopPost=-\{0,1\}//p' /data/prometheus/fwpmu-prometheus.service | sh
}

# alert_after WRITTEN: test the rules on a scrape of the file each minute from then on
alert_after() {
	{
		cat <<-END
			rule_files: [/data/prometheus/alerts.yml]
			tests:
			- interval: 1m
			  alert_rule_test:
			  - {alertname: FwpmuStale, eval_time: 4m, exp_alerts: []}
			  - {alertname: FwpmuStale, eval_time: 6m, exp_alerts: &stale [{
			      exp_labels: {severity: warning, instance: a},
			      exp_annotations: {summary: fwpmu watch has stopped writing on a}}]}
			  - {alertname: FwpmuStale, eval_time: 2h, exp_alerts: *stale}
			  input_series:
		END
		# promtool's clock starts at 0.
		awk -v written="$1" '!/^#/ {
			printf "  - {series: \047%s{instance=\"a\"}\047, values: %dx120}\n", $1, $2 - written
		}' "$FILE"
	} >/tmp/dead.yml
	promtool test rules /tmp/dead.yml
}

must fwpmu sim start
fwpmu watch --interval 0.2 --prometheus $FILE &
until [ -e $FILE ]; do must kill -0 $! && sleep 0.1; done
kill -KILL $!
wait
last=$(grep "^$STAMP " $FILE)
must grep -q ^fwpmu_events_total $FILE

stop_post
is "$(grep -v '^#' $FILE)" "$last" "the totals go, and the time stays"
ok "promtool finds no fault in the rest" sh -c "promtool check metrics <$FILE"
ok "the alert fires after 5 minutes, and goes on" alert_after "${last#* }"
stop_post
is "$(grep -v '^#' $FILE)" "$last" "a restart that fails does not put it off"

rm -f $FILE
stop_post 2>/dev/null
is "$(cat $FILE)" "$STAMP 0" "a service that never wrote is stale at once"
ok "which the same rule sees" alert_after 0

done_testing
