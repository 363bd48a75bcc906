#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu status, on machines that the lab cannot boot.
. tests/host/lib/mock_machine.sh

tree=$PROCFS_PATH/device-tree

causes() {
	run status --json | json '*(p.get("cause", "-") for p in j["pmus"])'
}

is "$(causes)" "no-facility no-facility no-facility no-facility no-facility" "a laptop has no facility"
has "$(flat status)" "run 'fwpmu sim start'" "and is pointed to the simulator"

put "$tree/rtas/ibm,hypertas-functions" hcall-pft
put "$tree/model" "IBM pSeries (emulated by qemu)"
is "$(causes)" "not-loaded no-facility no-facility no-facility no-facility" "QEMU may have kvm-hv alone"
put "$tree/model" IBM,9105-22A
is "$(causes)" "not-loaded not-loaded not-loaded no-facility no-facility" "PowerVM may have 24x7 too"
has "$(flat status)" "Next: run 'modprobe fwpmu_hv_24x7'" "the next step is the driver"

mkdir "$MOCK/refuse"
: >"$MOCK/refuse/fwpmu_hv_24x7"
has "$(flat status)" "fwpmu_hv_24x7 is not installed for this kernel Next: install or rebuild" \
	"unless a new kernel has none"
rm -r "$MOCK/refuse"

old=4.18.0-513.5.1.el8_9.ppc64le new=4.18.0-553.el8_10.ppc64le
put "$PROCFS_PATH/sys/kernel/osrelease" $new
put "$MOCK/vermagic" "$new SMP mod_unload modversions"
is "$(causes)" "not-loaded not-loaded not-loaded no-facility no-facility" "modules of this kernel will do"
put "$MOCK/vermagic.fwpmu_hv_24x7" "$new+debug SMP mod_unload modversions"
is "$(causes)" "not-loaded other-kernel not-loaded no-facility no-facility" "a driver of another will not"
put "$MOCK/vermagic.fwpmu_core" "$old SMP mod_unload modversions"
is "$(causes)" "other-kernel other-kernel other-kernel no-facility no-facility" "nor any on such a core"
has "$(flat status)" "fwpmu_core was built for Linux $old, but this is $new Next: rebuild" \
	"both releases are named"
mkdir "$SYSFS_PATH/module/fwpmu_core"
is "$(causes)" "not-loaded other-kernel not-loaded no-facility no-facility" "a core that is loaded has passed"
rm -r "$MOCK"/vermagic* "$SYSFS_PATH/module/fwpmu_core"

# on_suse ID: the cause for hv_24x7 there
on_suse() {
	put "$OS_RELEASE_PATH" "ID=\"$1\"" 'ID_LIKE="suse opensuse"'
	causes | cut -d' ' -f2
}
allow=allow_unsupported_modules shipped=10-unsupported-modules.conf
put "$MOCK/supported" ""
is "$(on_suse sles)" not-loaded "without a setting, modprobe takes any module"
put "$work/lib.d/$shipped" "# Setting $allow 1 enables them" "$allow 0"
is "$(on_suse opensuse-tumbleweed)" not-loaded "and on openSUSE with one too"
is "$(on_suse sles)" unsupported "SLES refuses ours"
has "$(flat status)" "Next: set '$allow 1' in $work/etc.d/$shipped" "and has a way out"
put "$work/etc.d/$shipped" "$allow 1"
is "$(on_suse sles)" not-loaded "which works"
put "$work/etc.d/$shipped" "$allow" "$allow maybe"
is "$(on_suse sles)" not-loaded "as does any file that hides the shipped one"
rm "$work/etc.d/$shipped"
put "$work/etc.d/05-early.conf" "$allow 1"
put "$work/etc.d/99-local.conf.bak" "$allow 1"
is "$(on_suse sles)" unsupported "an earlier name does not, nor a backup"
put "$work/lib.d/20-extra.conf" "$allow 0" "	$allow	yes"
is "$(on_suse sles)" not-loaded "a later name does, by its last line"
put "$work/etc.d/99-local.conf" "$allow no"
has "$(flat status)" "in $work/etc.d/99-local.conf" "the way out names the file that decides"
put "$MOCK/supported" external
is "$(on_suse sles)" not-loaded "a partner's build is let in"
rm -r "$work/etc.d" "$work/lib.d" "$MOCK/supported" "$OS_RELEASE_PATH"

put "$SYSFS_PATH/kernel/fwpmu/fwpmu_kvm_hv" "in other words"
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_kvm_hv.errno" 16
is "$(causes)" "load-failed not-loaded not-loaded no-facility no-facility" "a busy hypervisor has the facility"
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_kvm_hv.errno" 19
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_hv_24x7" "$(printf 'bad \033[2J catalog')"
has "$(flat status)" "KVM Capable on the HMC" "a partition without nested KVM"
has "$(flat status)" "did not load: bad ?[2J catalog" "a failed load, with its text cleaned"

pmu_24x7 hv_24x7 9
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_hv_24x7" "in other words"
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_hv_24x7.errno" 12
is "$(causes)" "no-facility load-failed not-loaded no-facility no-facility" "not every failure is a name taken"
put "$SYSFS_PATH/kernel/fwpmu/fwpmu_hv_24x7.errno" 16
has "$(flat status)" "hv_24x7 in-tree hardware 2 - - - - -" "an in-tree PMU has no accounts"
has "$(flat status)" "hv_24x7 is taken Next: boot with" "a name that is taken has a way out"
is "$(causes)" "no-facility name-taken not-loaded no-facility no-facility" "and a cause of its own"

# step LINE...: the next step for hv_24x7, with that os-release
step() {
	put "$OS_RELEASE_PATH" "$@"
	run status --json | json 'j["pmus"][1]["next"].split(";")[0]'
}
out=initcall_blacklist=hv_24x7_init
alma='ID_LIKE="rhel centos fedora"'
sles="add $out to GRUB_CMDLINE_LINUX_DEFAULT in /etc/default/grub, run 'grub2-mkconfig -o /boot/grub2/grub.cfg' and reboot"
is "$(step 'ID="rhel"')" "run 'grubby --update-kernel=ALL --args=$out' and reboot" "RHEL's step"
is "$(step ID=sles "ID_LIKE='suse'")" "$sles" "SLES's"
has "$(step ID=ubuntu ID_LIKE=debian)" "/etc/default/grub, run 'update-grub'" "Ubuntu's"
is "$(step ID=gentoo 'VARIANT_ID=rhel')" "boot with $out" "another distribution's"
put "$PROCFS_PATH/sysinfo" "Type: 8561"
has "$(step ID=almalinux "$alma")" "--args=$out', then 'zipl', and reboot" "on Z, zipl follows grubby"
is "$(step ID=sles)" "$sles" "but SLES keeps to GRUB"
has "$(step ID=ubuntu)" "/etc/zipl.conf, run 'zipl'" "and Ubuntu has zipl alone"
put "$PROCFS_PATH/cmdline" "ro initcall_blacklist=a,hv_24x7_init,b;c quiet initcall_blacklist=d"
has "$(step ID=rhel)" "--args=initcall_blacklist=a,hv_24x7_init,d'" "grubby keeps what is out already"
rm "$PROCFS_PATH/sysinfo"

put "$SYSFS_PATH/module/module/parameters/sig_enforce" Y
is "$(causes)" "no-facility name-taken not-loaded no-facility no-facility" "a module that is not installed"
put "$MOCK/sig_id" PKCS#7
is "$(causes)" "no-facility name-taken not-loaded no-facility no-facility" "or is signed, is not called unsigned"
put "$MOCK/sig_id" ""
is "$(causes)" "unsigned unsigned unsigned no-facility no-facility" "an unsigned one is"
has "$(flat status)" "'fwpmu sim start'; but this kernel refuses an unsigned" "the simulator too"
put "$SYSFS_PATH/module/module/parameters/sig_enforce" N
put "$SYSFS_PATH/kernel/security/lockdown" "none [integrity] confidentiality"
is "$(causes)" "unsigned unsigned unsigned no-facility no-facility" "lockdown enforces signatures too"
put "$SYSFS_PATH/kernel/security/lockdown" "[none] integrity confidentiality"
is "$(causes)" "no-facility name-taken not-loaded no-facility no-facility" "and without either, nobody cares"

put "$SYSFS_PATH/devices/hv_gpci/interface/collect_privileged" 0
has "$(flat status)" "allow_perf_collection=1" "collection is off, as hv_gpci tells"

new_machine
pmu_24x7 fw_hv_24x7 10 hardware
put "$PMUS/fw_hv_24x7/fwpmu/calls" 1234
put "$PMUS/fw_hv_24x7/fwpmu/failures" 5
put "$PMUS/fw_hv_24x7/fwpmu/last_error" "status -1"
has "$(flat status)" "fw_hv_24x7 fwpmu hardware 2 1234 5 0 0 never" "our PMU has its accounts"
has "$(flat status)" "Last error: status -1" "and its last error"
is "$(run status --json | json '*map(j["pmus"][1].get, ("family", "calls", "last_read"))')" \
	"hv_24x7 1234 None" "in JSON too"

unanswered() {
	run status --json | json '*map(j["pmus"][1].get, ("unanswered", "unanswered_at"))'
}
is "$(unanswered)" "None None" "older modules do not tell which events have no answer"
put "$PMUS/fw_hv_24x7/fwpmu/unanswered" 0
put "$PMUS/fw_hv_24x7/fwpmu/unanswered_at" ""
is "$(unanswered) $(run status | grep -c 'No answer')" "0 None 0" "all may have one"
put "$PMUS/fw_hv_24x7/fwpmu/unanswered" 16
put "$PMUS/fw_hv_24x7/fwpmu/unanswered_at" "partition 3, core 5"
has "$(flat status)" "fw_hv_24x7 No answer: 16 open events, at partition 3, core 5 Last error" \
	"or some none"
is "$(unanswered)" "16 partition 3, core 5" "which JSON has too"
put "$PMUS/fw_hv_24x7/fwpmu/behind_ms" 0
is "$(run status | grep -c Behind)" 0 "background work that keeps up gets no line"
put "$PMUS/fw_hv_24x7/fwpmu/behind_ms" 2500
is "$(run status | grep -c 'Behind: .* 2500 ms late') $(run status --json | json 'j["pmus"][1]["behind_ms"]')" \
	"1 2500" "work that is behind does"

pmu acme 30 hardware
pmu cpu 4
put "$PMUS/acme/fwpmu/driver" fwpmu_acme
put "$PMUS/acme/fwpmu/last_error" "ACME_READ failed"
has "$(flat status)" "acme fwpmu hardware 0 0 0 0 0 never" "a driver that the command does not know"
has "$(flat status)" "acme Last error: ACME_READ failed" "has its errors shown"
is "$(run status --json | json '*(p["family"] for p in j["pmus"])')" \
	"kvm-hv hv_24x7 hv_gpci imc cpum_cf acme" "and is a family of its own, which a foreign PMU is not"

new_machine
put "$tree/ibm,opal/compatible" ibm,opal-v3
has "$(flat status)" "firmware put no IMC catalog" "PowerNV without a catalog"
put "$tree/imc-counters/compatible" ibm,opal-in-memory-counters
has "$(flat status)" "run 'modprobe fwpmu_imc'" "PowerNV with one"
for unit in mcs01 mcs23; do
	pmu nest_${unit}_imc 11
	pmu fw_nest_${unit}_imc 12 hardware
	event fw_nest_${unit}_imc READS event=8 256
	put "$PMUS/fw_nest_${unit}_imc/fwpmu/calls" 3
done
has "$(flat status)" "fw_nest_* (2 PMUs) fwpmu hardware 2 6 0 0 0 never nest_* (2 PMUs) in-tree" \
	"nest PMUs share a line for each driver"

new_machine
put "$PROCFS_PATH/sysinfo" "Type: 8561" "VM00 Control Program: z/VM    7.3.0"
has "$(flat status)" "run Linux in an LPAR" "a guest of z/VM"
put "$PROCFS_PATH/service_levels" "CPU-MF: Counter facility: version=3.6 authorization=002f"
pmu cpum_cf 8
is "$(causes)" "no-facility no-facility no-facility no-facility -" "an LPAR with every set"
put "$PROCFS_PATH/service_levels" "CPU-MF: Counter facility: version=3.6 authorization=0026"
has "$(flat status)" "not authorized: crypto, extended Next: authorize them on the HMC" \
	"an LPAR with some"
put "$PROCFS_PATH/service_levels" "CPU-MF: Counter facility: version=1.3 authorization=000f"
is "$(causes)" "no-facility no-facility no-facility no-facility -" "a set that is not installed is not missed"

mkdir "$SYSFS_PATH/module/fwpmu_sim"
has "$(flat status)" "The simulator is running" "the simulator is never a secret"

done_testing
