# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# A machine made of plain files, for testing the fwpmu command on the host.

. tests/guest/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Never change it: it stands for the profiles that users have kept.
PROFILE=$PWD/tests/guest/data/profile-v1

export SYSFS_PATH="$work/sys" PROCFS_PATH="$work/proc" DEBUGFS_PATH="$work/debug"
export OS_RELEASE_PATH="$work/os-release" MOCK="$work" LC_ALL=C
export MODPROBE_D_PATH="$work/etc.d:$work/lib.d"
# A sanitizer's report must not pass for a refusal.
export ASAN_OPTIONS=exitcode=99:verify_asan_link_order=0 UBSAN_OPTIONS=exitcode=99:halt_on_error=1
PMUS=$SYSFS_PATH/bus/event_source/devices
SIM=$DEBUGFS_PATH/fwpmu_sim

# No real module is ever loaded.
mkdir "$work/bin"
ln -s "$PWD/tests/host/lib/mock_modprobe.sh" "$work/bin/modprobe"
ln -s "$PWD/tests/host/lib/mock_modprobe.sh" "$work/bin/rmmod"
ln -s "$PWD/tests/host/lib/mock_modprobe.sh" "$work/bin/modinfo"
PATH=$work/bin:$PATH

# put FILE LINE...
put() {
	mkdir -p "${1%/*}"
	put_file=$1
	shift
	printf '%s\n' "$@" >"$put_file"
}

new_machine() {
	rm -rf "$SYSFS_PATH" "$PROCFS_PATH" "$DEBUGFS_PATH" "$work/refuse"
	mkdir -p "$PMUS" "$SYSFS_PATH/module" "$PROCFS_PATH" "$SYSFS_PATH/devices/system/cpu/cpu0"
	put "$SYSFS_PATH/devices/system/cpu/online" 0-1
	: >"$work/modules.log"
}

# pmu NAME TYPE [BACKEND]: an in-tree PMU, or with a back end one of ours
pmu() {
	put "$PMUS/$1/type" "$2"
	put "$PMUS/$1/format/event" config:0-63
	[ -n "${3:-}" ] || return 0
	put "$PMUS/$1/fwpmu/backend" "$3"
	put "$PMUS/$1/fwpmu/last_error" ""
	for pmu_file in calls failures resets gaps busy_wait_us last_read; do
		put "$PMUS/$1/fwpmu/$pmu_file" 0
	done
}

# event PMU NAME TERMS [SCALE]
event() {
	put "$PMUS/$1/events/$2" "$3"
	[ -z "${4:-}" ] || put "$PMUS/$1/events/$2.scale" "$4"
}

# pmu_24x7 NAME TYPE [BACKEND]: one socket with two chips of two cores
pmu_24x7() {
	pmu "$@"
	rm "$PMUS/$1/format/event"
	put "$PMUS/$1/format/domain" config:0-3
	put "$PMUS/$1/format/offset" config:32-63
	put "$PMUS/$1/format/lpar" config1:0-15
	for pmu_file in chip core vcpu; do
		put "$PMUS/$1/format/$pmu_file" config:16-31
	done
	put "$PMUS/$1/cpumask" 0
	cp -r "$PROFILE/hv_24x7" "$PMUS/$1/interface"
	rm "$PMUS/$1/interface/interface_version"
	event "$1" CPM_PCYC 'domain=?,offset=0x18,core=?,lpar=0x0'
	event "$1" CPM_INST 'domain=?,offset=0x20,core=?,lpar=0x0'
}

# pmu_kvm_hv NAME TYPE [BACKEND]
pmu_kvm_hv() {
	pmu "$@"
	pmu_code=0
	for pmu_file in heap heap_max pagetable pagetable_max pagetable_reclaim; do
		event "$1" host_$pmu_file event=0x0$pmu_code
		pmu_code=$((pmu_code + 1))
	done
}

# run ARGUMENT...: fwpmu's output, and its status unless that is 0
run() {
	fwpmu "$@" 2>&1 || echo "status $?"
}

# The same on one line, whatever the wrapping and the columns
flat() {
	run "$@" | tr -s ' \n' ' '
}

# refuses NAME STATUS TEXT ARGUMENT...: that is fwpmu's status, and TEXT is on standard error
refuses() {
	refuses_name=$1 refuses_want=$2 refuses_text=$3
	shift 3
	refuses_output=$(fwpmu "$@" 2>&1 >/dev/null)
	refuses_status=$?
	if [ "$refuses_status" = "$refuses_want" ]; then
		has "$refuses_output" "$refuses_text" "$refuses_name"
	else
		tap_verdict 1 "$refuses_name" "status $refuses_status: $refuses_output"
	fi
}

# json EXPRESSION: print it, with j as the JSON document on standard input
json() {
	python3 -c "import json, sys; j = json.load(sys.stdin); print($1)"
}

new_machine
