# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Running "fwpmu watch" beside a test.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

log=/tmp/watch.csv

# start_watch OPTION...
start_watch() {
	: >$log
	fwpmu watch -i 0.2 --csv "$@" >>$log 2>/tmp/watch.err &
	watcher=$!
}

stop_watch() {
	kill "$watcher"
	wait "$watcher" 2>/dev/null
}

# await PATTERN: until watch prints two more such rows
await() {
	await_from=$(($(wc -l <$log) + 1))
	until [ "$(tail -n +$await_from $log | grep -c "$1")" -ge 2 ]; do
		must kill -0 "$watcher"
		sleep 0.1
	done
}

# ids PATTERN: the places that have such a row
ids() {
	grep "$1" $log | cut -d, -f4 | sort -un | xargs
}
