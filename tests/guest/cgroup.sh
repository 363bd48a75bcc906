#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A guest needs no preparation before perf can count a cgroup.

# shellcheck source=tests/guest/lib/guest.sh
. /tests/lib/guest.sh

CGROUP_DIR=/sys/fs/cgroup
CYCLES=cpum_cf/CPU_CYCLES/

fwpmu sim start --frozen >/dev/null
mkdir $CGROUP_DIR/busy $CGROUP_DIR/empty
is "$(perf_counts -C 0 -e $CYCLES,$CYCLES -G busy,empty -- taskset 1 sh -c "
	fwpmu sim add --cpu 0 $CYCLES 300
	echo \$\$ >$CGROUP_DIR/busy/cgroup.procs
	fwpmu sim add --cpu 0 $CYCLES 40")" "40 <not counted>" \
	"perf stat -G counts what the tasks of a new cgroup do, and nothing else"
rmdir $CGROUP_DIR/busy $CGROUP_DIR/empty
done_testing
