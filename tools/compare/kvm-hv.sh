# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# lab: --arch ppc64le
# The rows of the table in Documentation/kvm-hv.md.

heap=kvm-hv/host_heap/

start() {
	fwpmu sim start --frozen --drivers "$DRIVERS"
	fwpmu sim set $heap 100
}

row_falling_level() {
	start
	events <<-END
		open a $heap
		read a
		fwpmu sim set $heap 40
		read a
		fwpmu sim set $heap 70
		read a
	END
}

row_steady_level() {
	start
	perf stat -a -x, -I 100 --interval-count 3 -e $heap 2>&1 | cut -d, -f2
}

row_reset() {
	start
	events <<-END
		open a $heap
		reset a
		read a
	END
}

row_inherit() {
	start
	events <<-END
		open a $heap task inherit
		exec true
		exec true
		read a
	END
}

row_damaged_reply() {
	start
	events <<-END
		open a kvm-hv/host_pagetable_reclaim/ disabled
		fwpmu sim set kvm-hv/host_pagetable_reclaim/ 100
		enable a
		echo 1 >$SIM/kvm-hv/damage
		read a
		echo 0 >$SIM/kvm-hv/damage
		fwpmu sim set kvm-hv/host_pagetable_reclaim/ 150
		read a
	END
}

row_busy() {
	start
	events >/dev/null <<-END
		open a $heap
		fwpmu sim fail kvm-hv 100000 1
		read a
	END
	[ "$(fwpmu sim calls kvm-hv)" -gt 100000 ] && echo after 100000 calls || echo sooner
}

row_unit() {
	start
	cat "$PMUS/kvm-hv/events/host_heap.unit" || echo none
}

row_inherit_stat() {
	start
	echo try $heap task inherit inherit_stat | events
}

row_high_bits() {
	start
	echo try kvm-hv/config=0x100000000/ | events
}

row_no_host_state() {
	modprobe fwpmu_sim
	fwpmu sim fail kvm-hv 1000 -4
	modprobe "$DRIVERS"_kvm_hv || { echo refused && exit; }
	perf stat -a -x, -e $heap true 2>&1 | cut -d, -f1
}
