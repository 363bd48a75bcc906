# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# mock_machine.sh, with perf events that follow the script of mock_perf.c.

. tests/host/lib/mock_machine.sh

must gcc-12 -D_GNU_SOURCE -Wall -Wextra -shared -fPIC -o "$work/mock_perf.so" \
	tests/host/lib/mock_perf.c

fwpmu() {
	env LD_PRELOAD="$work/mock_perf.so" fwpmu "$@"
}

# rules LINE...
rules() {
	put "$work/perf.rules" "$@"
}
