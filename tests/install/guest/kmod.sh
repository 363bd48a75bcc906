#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Install, use and remove the kmod package with Debian's rpm.  Debian has no
# weak-modules, so a script notes what it is asked to do.
# shellcheck source=tests/install/guest/common.sh
. /data/given/common.sh

rpm() {
	command rpm --force-debian --nodeps --dbpath /var/lib/rpm "$@"
}

mkdir -p /usr/sbin
cat >/usr/sbin/weak-modules <<'END'
#!/bin/sh
echo "$1" $(sort) >>/tmp/weak
END
chmod +x /usr/sbin/weak-modules
files >/tmp/before

ok "it installs" rpm -i $GIVEN/kmod-fwpmu-*.rpm
installed=$(echo "$MODULES"/extra/fwpmu/*.ko)
is "$(modinfo -n fwpmu_hv_24x7)" "$MODULES/extra/fwpmu/fwpmu_hv_24x7.ko" "modprobe finds the modules"
is "$(cat /tmp/weak)" "--add-modules $installed" "weak-modules is told of each"
is "$(awk -v dir="$MODULES/extra/fwpmu" '$1 == "override" && $4 == "weak-updates/fwpmu" {
	print dir "/" $2 ".ko" }' /etc/depmod.d/fwpmu.conf | sort | xargs)" "$installed" "and so is depmod"
is "$(for module in $installed; do modinfo -F sig_id "$module"; done | uniq)" "PKCS#7" "each is signed"

ok "the commands of make run work" sh /usr/bin/demo.sh
ok "the modules unload" fwpmu sim stop

ok "it installs over itself" rpm -U --replacepkgs $GIVEN/kmod-fwpmu-*.rpm
is "$(tail -n 1 /tmp/weak)" "--add-modules $installed" "and the links are made last"

ok "it is removed" rpm -e kmod-fwpmu
is "$(tail -n 1 /tmp/weak)" "--remove-modules $installed" "weak-modules is told of that"
is "$(files | diff /tmp/before -)" "" "no file is left or lost"
is "$(grep fwpmu "$MODULES/modules.dep")" "" "modprobe has forgotten it"
done_testing
