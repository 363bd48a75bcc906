# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# lab: --arch s390x
# The rows of the table in Documentation/cpum_cf.md.

cycles=cpum_cf/CPU_CYCLES/
crypto=cpum_cf/PRNG_FUNCTIONS/
diag=cpum_cf_diag/CF_DIAG/

start() {
	fwpmu sim start --frozen --drivers "$DRIVERS"
}

# load VERSION: the driver, on a facility of that version
load() {
	modprobe fwpmu_sim frozen=1
	echo "$1" >"$SIM/cpum_cf/version"
	modprobe "$DRIVERS"_cpum_cf
}

row_failed_read() {
	start
	events <<-END
		open a $cycles
		fwpmu sim add $cycles 1000
		fwpmu sim fail cpum_cf 2
		disable a
		read a
	END
}

row_lost_data() {
	start
	events <<-END
		open a $cycles
		fwpmu sim add $cycles 1000
		read a
		echo 0 >$SIM/cpum_cf/lose_data
		read a
	END
}

row_withdrawn_set() {
	start
	events <<-END
		open a $crypto
		echo 0027 >$SIM/cpum_cf/authorization
		open b $cycles
		fwpmu sim rate $cycles 1000
		echo 1000000000 >$SIM/advance
		read b
	END
}

row_diag_wrap() {
	start
	events <<-END
		session s cpus=1 sets=2
		fwpmu sim set $cycles 0xfffffffffffffff6
		open a $diag sample
		fwpmu sim add $cycles 15
		disable a
		samples a
	END
}

row_two_diag_events() {
	start
	taskset 1 events <<-END | tail -n 1
		open b $diag sample task
		open a $diag sample
		fwpmu sim add $cycles 1000
		disable a
		samples a
	END
}

row_diag_failure() {
	start
	events <<-END
		open a $diag sample
		fwpmu sim add $cycles 1000
		echo 0027 >$SIM/cpum_cf/authorization
		disable a
		samples a
	END
}

row_pauses() {
	start
	taskset 1 events <<-END
		open a $cycles
		open b $crypto task
		sleep 0.1
		grep "^0 " $SIM/cpum_cf/cpus | grep -q " 0$" && echo runs on || echo pauses
	END
}

row_missing_counter() {
	start
	echo try cpum_cf/event=6/ | events
}

row_exclude_both() {
	start
	echo try $cycles exclude_user exclude_kernel | events
}

row_new_cpu() {
	start
	events <<-END
		echo 0 >/sys/devices/system/cpu/cpu1/online
		session s cpus=1 sets=2
		echo 1 >/sys/devices/system/cpu/cpu1/online
		cpus s
	END
}

row_hotplug() {
	start
	events <<-END
		open a $cycles cpu=1
		fwpmu sim add --cpu 1 $cycles 1000
		echo 0 >/sys/devices/system/cpu/cpu1/online
		read a
	END
}

row_left_running() {
	start
	events <<-END
		session idle
		session s cpus=1 sets=2
		open a $cycles
		close s
		close a
		grep "^0 " $SIM/cpum_cf/cpus | cut -d" " -f3
	END
}

row_new_authorization() {
	start
	echo 0027 >"$SIM/cpum_cf/authorization"
	echo try $crypto | events
}

row_unauthorized_start() {
	start
	echo 0027 >"$SIM/cpum_cf/authorization"
	echo session s cpus=1 sets=8 | events
}

row_newer_version() {
	load 3.99
	echo session s cpus=3 sets=1 size | events
}

row_empty_set() {
	load 3.99
	events <<-END
		open a $diag sample
		fwpmu sim add $cycles 1000
		disable a
		samples a
	END
}

row_hwctr_user() {
	start
	printf "perfmon\nsession s\necho opens\n" | events
}

row_sampling() {
	start
	echo try $cycles sample raw | events
}

row_sigtrap() {
	start
	echo try $diag sample task sigtrap | events
}

row_debugging() {
	start
	cd /sys/kernel || exit
	ls -d debug/s390dbf/cpum_cf || ls -d tracing/events/fwpmu
}
