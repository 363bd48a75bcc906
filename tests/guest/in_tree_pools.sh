#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# kernel: 7
# lab: --in-tree
# Linux's own kvm-hv as a second reader of the simulator's buffer, and the command on it.

# shellcheck source=tests/guest/lib/in_tree.sh
. /tests/lib/in_tree.sh

names="heap heap_max pagetable pagetable_max pagetable_reclaim"

# levels FACTOR: each byte of a level differs from the others
levels() {
	level=0
	for name in $names; do
		must fwpmu sim set "kvm-hv/host_$name/" $((level += 0x0102030405060708 / $1))
		echo $level
	done
}

must fwpmu sim start --frozen --drivers both
want=$(levels 1)
for pmu in kvm-hv fw_kvm-hv; do
	is "$(for name in $names; do printf 'open a %s\nread a\n' "$pmu/host_$name/"; done | events)" \
		"$want" "$pmu reads the five levels"
done
must fwpmu sim stop

must fwpmu sim start --drivers both
fwpmu sim set kvm-hv/host_heap/ 900000000
while usleep 20000; do echo "add 0 0 0 0xfffffffffffff000" >$SIM_DIR/kvm-hv/counter; done &
has "$(fwpmu selftest | tr -s ' ')" "fw_kvm-hv 5 5 5 0 ok" "selftest finds that both agree on a falling level"
kill $!
must fwpmu sim stop

must fwpmu sim start --frozen
levels 1000000 >/dev/null
learn pools --view pools
must fwpmu sim stop
must fwpmu sim start --frozen --drivers in-tree
levels 1000000 >/dev/null
follow pools -i 0.3 --view pools
pass pools 2
# While no read gets through, the levels rise.  They are back before the next one does.
fwpmu sim fail kvm-hv 1000000
levels 10 >/dev/null
pass pools 2
levels 1000000 >/dev/null
fwpmu sim fail kvm-hv 1
pass pools 3
unfollow
judge pools outage
follow pools -i 0.3 --view pools
pass pools 2
fwpmu sim set kvm-hv/host_heap/ 40
pass pools 2
unfollow
is "$(grep heap,pool_used /tmp/pools.csv | tail -n 1 | cut -d, -f6)" 40 "a level falls"
says_simulated --view pools
restarts kvm-hv/host_heap/

done_testing
