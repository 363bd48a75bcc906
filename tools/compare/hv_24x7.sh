# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# lab: --arch ppc64le
# The rows of the table in Documentation/hv_24x7.md.

core0=hv_24x7/domain=2,offset=8,core=0/
core1=hv_24x7/domain=2,offset=8,core=1/
core2=hv_24x7/domain=2,offset=8,core=2/

start() {
	fwpmu sim start --frozen --drivers "$DRIVERS"
}

# load [FILE TEXT]...: write those files of the simulator, and only then load the driver
load() {
	modprobe fwpmu_sim frozen=1
	while [ $# != 0 ]; do
		echo "$2" >"$SIM/$1"
		shift 2
	done
	modprobe "$DRIVERS"_hv_24x7 || { echo no PMU && exit; }
}

# grouped N: read a group of N counters that have each risen by 5; how many show what?
grouped() {
	{
		echo open a hv_24x7/domain=2,offset=0,core=0/ group disabled
		seq 8 8 $((8 * $1 - 8)) | sed "s|.*|open b hv_24x7/domain=2,offset=&,core=0/ in=a|"
		echo enable a
		seq 0 8 $((8 * $1 - 8)) | while read -r offset; do
			printf "echo add %s 0 0 5 >%s; " $((offset << 32 | 2)) "$SIM/hv_24x7/counter"
		done
		printf "\nread a\n"
	} | events | sed "/^5$/s/.*/right/; /^[0-9]/s/.*/wrong/" | sort | uniq -c | sed "s/ 1 E/E/"
}

# entry NAME DOMAIN OFFSET [TEXT [LENGTH]]: an event in hexadecimal; NAME and TEXT have 4 bytes
entry() {
	printf "00300000%02x0000000040%04x0000000000000001" "$2" "$3"
	printf "0008%s0000" "$(printf %b "$1" | xxd -p)"
	printf "0008%s0000" "$(printf %b "${4:-text}" | xxd -p)"
	printf "%04x%020d" "${5:-2}" 0
}

# catalog MAGIC ENTRY...: load the driver on a catalog of two pages
catalog() {
	magic=$1
	shift
	modprobe fwpmu_sim frozen=1
	{
		printf "%s00000002%016x%0112d0001%04x%04x%08036d" "$magic" 1 0 $(($# > 0)) $# 0
		printf %s "$@"
		printf "%08192d" 0
	} | xxd -r -p | head -c 8192 >"$SIM/hv_24x7/catalog"
	modprobe "$DRIVERS"_hv_24x7
	[ -d "$PMUS/hv_24x7/format" ] || { echo no PMU && exit; }
}

row_failed_read() {
	start
	fwpmu sim set $core0 5000000
	perf stat -x, -e $core0 sh -c "fwpmu sim add $core0 1000; fwpmu sim fail hv_24x7 1" 2>&1 |
		cut -d, -f1
}

row_busy_read() {
	start
	fwpmu sim set $core0 5000000
	events <<-END
		open a $core0
		fwpmu sim add $core0 1000
		fwpmu sim fail hv_24x7 1 1
		read a
	END
}

row_restart() {
	start
	fwpmu sim set $core0 5000000
	events <<-END
		open a $core0
		fwpmu sim set $core0 0
		read a
		fwpmu sim add $core0 1000
		read a
	END
}

row_migration() {
	start
	events <<-END
		open a $core0
		echo higher >$SIM/hv_24x7/migrate
		read a
	END
}

row_disabled_time() {
	start
	events <<-END
		open a $core0 disabled
		fwpmu sim add $core0 1000
		enable a
		fwpmu sim add $core0 5
		read a
	END
}

row_large_group() {
	load
	grouped 200
}

row_large_group_v1() {
	load hv_24x7/version 1
	grouped 200
}

row_large_group_smt8() {
	load hv_24x7/threads 8
	grouped 100
}

row_absent_member() {
	start
	events <<-END
		open a $core0 group
		open b $core1 in=a
		open c $core2 in=a
		fwpmu sim add $core0 10
		fwpmu sim add $core2 30
		echo 1 >$SIM/hv_24x7/absent
		read a
	END
}

row_stand_in() {
	load hv_24x7/quirks absent-skipped
	fwpmu sim set hv_24x7/domain=3,offset=8,core=0,lpar=2/ 0
	fwpmu sim set hv_24x7/domain=3,offset=8,core=0,lpar=3/ 7000
	events <<-END
		open a hv_24x7/domain=3,offset=8,core=0,lpar=2/
		echo 2 >$SIM/hv_24x7/stop
		read a
	END
}

row_wrong_index() {
	start
	events <<-END | tail -n 1
		open a $core0 group
		open b $core1 in=a
		echo bad-result-index >$SIM/hv_24x7/quirks
		$(yes read a | head -n 3)
	END
}

row_read_during_open() {
	load hv_24x7/latency_us 1000
	fwpmu sim set $core0 0
	fwpmu sim set $core1 5000000
	printf "open a %s\npoll a\n" $core0 | taskset 2 events &
	for _ in $(seq 100); do
		printf "open b %s\nread b\nclose b\n" $core1
	done | taskset 1 events | sort -n | tail -n 1
	kill $!
}

row_single_read() {
	start
	[ "$DRIVERS" = in-tree ] || echo 60000 >/sys/module/fwpmu_hv_24x7/parameters/read_ahead_ms
	events <<-END
		open a $core0
		open b $core1
		read a
		fwpmu sim add $core1 5
		read b
	END
}

row_open_calls() {
	start
	before=$(fwpmu sim calls hv_24x7)
	yes open a hv_24x7/PM_PB_CYC,chip=0/ disabled | head -n 10 | events
	echo $(($(fwpmu sim calls hv_24x7) - before))
}

row_no_capabilities() {
	load hv_24x7/quirks no-capabilities
	echo try hv_24x7/domain=3,offset=8,core=0,lpar=0xffff/ | events
}

row_topology() {
	load hv_24x7/topology "2 1 4"
	echo 4 1 4 >"$SIM/hv_24x7/topology"
	cat "$PMUS/hv_24x7/interface/sockets"
	echo lower >"$SIM/hv_24x7/migrate"
	sleep 1
	cat "$PMUS/hv_24x7/interface/sockets"
}

row_power8e() {
	load processor 0x4b hv_24x7/version 1
	echo try $core0 | events
}

row_other_processor() {
	load
	echo 1 >"$SIM/hv_24x7/version"
	echo lower >"$SIM/hv_24x7/migrate"
	echo try $core0 | events
}

row_empty_catalog() {
	catalog 32347837
	echo try $core0 | events
}

row_no_magic() {
	catalog 00000000 "$(entry GOOD 2 8)"
	ls "$PMUS/hv_24x7/events"
}

row_long_string() {
	catalog 32347837 "$(entry GOOD 2 8)" "$(entry LONG 2 16 text 24)" "$(entry NEXT 2 24)"
	ls "$PMUS/hv_24x7/events"
}

row_unusable_events() {
	catalog 32347837 "$(entry GOOD 2 8)" "$(entry A,B= 2 16)" "$(entry ODDS 2 27)"
	ls "$PMUS/hv_24x7/events"
}

row_control_bytes() {
	catalog 32347837 "$(entry GOOD 2 8 "\\033[2J")"
	cat -v "$PMUS/hv_24x7/event_descs/GOOD"
}

row_two_domains() {
	catalog 32347837 "$(entry NAME 1 8)" "$(entry NAME 2 8)"
	ls "$PMUS/hv_24x7/events"
}

row_message() {
	start
	events >/dev/null <<-END
		open a $core0 group
		open b $core1 in=a
		echo 1 >$SIM/hv_24x7/absent
		echo absent-fails >$SIM/hv_24x7/quirks
		dmesg -c
		read a
	END
	dmesg | grep -m 1 -o "\[2 [^]]*]\|offset .* index [0-9]*"
}

row_starting_index() {
	start
	cat "$PMUS/hv_24x7/format/starting_index" || echo none
}

row_lpar_bits() {
	start
	echo try hv_24x7/domain=3,offset=8,core=0,config1=0xffffffff/ | events
}

row_more_files() {
	start
	cd "$PMUS/hv_24x7" && ls -d firmware fwpmu || echo none
}
