# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# TAP output for shell tests, on the host and in guests.

tap_tests=0
tap_failures=0

diag() {
	printf '%s\n' "$*" | sed 's/^/# /'
}

# tap_verdict STATUS NAME [DETAIL]
tap_verdict() {
	tap_tests=$((tap_tests + 1))
	if [ "$1" = 0 ]; then
		echo "ok $tap_tests - $2"
	else
		echo "not ok $tap_tests - $2"
		diag "${3:-}"
		tap_failures=$((tap_failures + 1))
	fi
}

# ok NAME COMMAND...
ok() {
	tap_name=$1
	shift
	tap_output=$("$@" 2>&1)
	tap_verdict $? "$tap_name" "$tap_output"
}

# fails NAME TEXT COMMAND...: it exits non-zero and prints TEXT
fails() {
	tap_name=$1 tap_text=$2
	shift 2
	if tap_output=$("$@" 2>&1); then
		tap_verdict 1 "$tap_name" "succeeded: $tap_output"
	else
		has "$tap_output" "$tap_text" "$tap_name"
	fi
}

# is GOT WANT NAME
is() {
	tap_status=0
	[ "$1" = "$2" ] || tap_status=1
	tap_verdict $tap_status "$3" "got '$1', want '$2'"
}

# has GOT TEXT NAME
has() {
	case $1 in
	*"$2"*) tap_verdict 0 "$3" ;;
	*) tap_verdict 1 "$3" "no '$2' in '$1'" ;;
	esac
}

# at_most GOT LIMIT NAME
at_most() {
	tap_status=0
	[ "$1" -le "$2" ] || tap_status=1
	tap_verdict $tap_status "$3" "got $1, limit $2"
}

# skip WHY NAME
skip() {
	tap_verdict 0 "$2 # SKIP $1"
}

# must COMMAND...: the test cannot go on without it
must() {
	"$@" && return
	echo "Bail out! '$*' failed"
	exit 1
}

done_testing() {
	echo "1..$tap_tests"
	exit $((tap_failures > 0))
}
