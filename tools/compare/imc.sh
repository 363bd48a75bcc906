# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# lab: --machine powernv --imc-dtb powernv9
# The rows of the table in Documentation/imc.md.

reads=nest_mcs01_imc/PM_MCS01_128B_RD_DISP_PORT01/

start() {
	fwpmu sim start --frozen --drivers "$DRIVERS" --imc-dtb /sys/firmware/fdt
}

# The nest PMUs of the tree that the guest booted with, on no simulator
units() {
	[ "$DRIVERS" = in-tree ] || modprobe fwpmu_imc
	cd "$PMUS" && ls -d nest_* || echo none
}

row_wipe() {
	start
	fwpmu sim set $reads 5000000
	events <<-END
		open a $reads
		echo 0 restart >$SIM/imc/control
		sleep 0.5
		read a
	END
}

row_lost_command() {
	start
	fwpmu sim rate $reads 1000
	events <<-END
		fwpmu sim fail imc 1
		open a $reads
		echo 1000000000 >$SIM/advance
		read a
	END
}

row_error_state() {
	start
	events <<-END | tail -n 1
		open a $reads group
		sleep 0.1
		echo 0 mode 9 >$SIM/imc/control
		sleep 0.5
		$(yes read a | head -n 5)
	END
}

row_stalled() {
	start
	events <<-END | tail -n 1
		open a $reads group
		sleep 0.5
		echo 0 stalled 1 >$SIM/imc/control
		sleep 3
		$(yes read a | head -n 5)
	END
}

# lab: --smp 4
row_other_cpu() {
	start
	events <<-END
		open a $reads cpu=1
		fwpmu sim add $reads 10
		echo 0 >/sys/devices/system/cpu/cpu1/online
		fwpmu sim add $reads 20
		read a
	END
}

# lab: --append numa=off
row_no_numa() {
	units >/dev/null
	cat "$PMUS/nest_mcs01_imc/cpumask"
}

row_not_ready() {
	start
	echo 0 status 0 >"$SIM/imc/control"
	echo try $reads | events
}

row_offsets() {
	start
	events <<-END
		try nest_mcs01_imc/offset=0x9/
		try nest_mcs01_imc/offset=0x40000/
		try nest_mcs01_imc/offset=0x3fc00/
	END
}

row_unused_fields() {
	start
	events <<-END
		try nest_mcs01_imc/offset=8,rvalue=1/
		try nest_mcs01_imc/offset=8,mode=1/
	END
}

# lab: --append a_boot_of_its_own
row_at_load() {
	start
	fwpmu sim calls imc
}

# lab: --imc-dtb tools/compare/trees/empty-group.dts
row_empty_group() {
	units
}

# lab: --imc-dtb tools/compare/trees/no-offset.dts
row_no_offset() {
	units >/dev/null
	printf "open a nest_second_imc/SECOND_READS/\nread a\n" | events || echo no PMU
}

# lab: --imc-dtb tools/compare/trees/same-name.dts
row_same_name() {
	units
}

# lab: --imc-dtb tests/guest/data/imc-2016.dts
row_binding_2016() {
	units
}

row_debugfs() {
	start
	ls /sys/kernel/debug/powerpc/imc || echo none
}
