#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A profile that one guest captures, played in a guest of another byte order.
# The first is a PowerNV machine whose nest PMUs are the kernel's own.
. tests/guest/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tree=tests/guest/data/imc-powernv.dts
catalog=tests/guest/data/profile-v1/hv_24x7/catalog
if [ -n "${FWPMU_DATA:-}" ]; then
	tree=$FWPMU_DATA/imc/power9-dd2.dts
	catalog=$FWPMU_DATA/24x7/power8.catalog
fi
cp "$catalog" "$work/catalog"

cat >"$work/strings" <<'END'
cd /sys/bus/event_source/devices
for pmu in kvm-hv hv_24x7 nest_* cpum_cf*; do
	grep -r '' "$pmu"/event*/ "$pmu"/format/
done | sort
grep . hv_24x7/interface/catalog_* hv_24x7/interface/*socket* hv_24x7/interface/coresperchip
md5sum hv_24x7/interface/catalog
grep 'Counter facility' /proc/service_levels
END

cat >"$work/first" <<'END'
set -e
modprobe fwpmu_sim
cd /sys/kernel/debug/fwpmu_sim
cat /data/catalog >hv_24x7/catalog
echo 3 2 5 >hv_24x7/topology
echo 3.7 >cpum_cf/version
echo 0x3931 >cpum_cf/machine
modprobe -a fwpmu_kvm_hv fwpmu_hv_24x7 fwpmu_cpum_cf
mkdir /tmp/out
sh /data/strings >/tmp/out/strings
fwpmu capture /tmp/out/profile

rmmod fwpmu_kvm_hv fwpmu_hv_24x7 fwpmu_cpum_cf fwpmu_sim
su nobody -c 'fwpmu capture /tmp/nobody'
cp -r /tmp/nobody /tmp/out
insmod /modules/imc_window.ko
modprobe fwpmu_imc prefix=fw_
fwpmu selftest -i 0.01
END

first=$(tools/lab run --arch ppc64le --machine powernv --built-in-imc --imc-dtb "$tree" \
	--module imc_window --copy "$work/catalog" --copy "$work/strings" --copy "$work/first" \
	--save "/tmp/out:$work/out" -- 'sh /data/first' 2>"$work/log")
tap_verdict $? "one guest captures its profile" "$first $(cat "$work/log")"
is "$(echo "$first" | awk '$1 == "fw_nest_mcs01_imc" && NF > 1 { print ($2 > 0 && $4 == $2) }')" 1 \
	"selftest reads through the built-in driver too"
is "$(echo "$first" | awk '$1 == "fw_nest_*" { print $8 }')" 0 \
	"and lets it pause no engine under our events"
for part in nest_mcs01_imc/events hv_24x7/event_descs cpum_cf/events; do
	ok "it has $part" grep -q "^$part/" "$work/out/strings"
done

second=$(tools/lab run --arch s390x --copy "$work/out" --copy "$work/strings" -- '
	fwpmu sim start --profile /data/out/profile && sh /data/strings >/tmp/played &&
	diff /data/out/strings /tmp/played && echo same && fwpmu sim stop &&
	fwpmu sim start --profile /data/out/nobody && sh /data/strings 2>/dev/null | grep ^nest >/tmp/played;
	grep ^nest /data/out/strings | diff - /tmp/played && echo same' 2>"$work/log")
is "$(echo "$second" | head -20 | xargs)" "same same" \
	"another has the same events and strings, also from a capture without root"
diag "$(wc -l <"$work/out/strings") lines were compared"

done_testing
