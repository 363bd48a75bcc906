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
ok "weak-modules is asked for no links" test ! -e /tmp/weak
is "$(grep -rs fwpmu /etc/depmod.d)" "" "and depmod would prefer none to a rebuilt module"
is "$(for module in $installed; do modinfo -F sig_id "$module"; done | uniq)" "PKCS#7" "each is signed"

ok "the commands of make run work" sh /usr/bin/demo.sh
ok "the modules unload" fwpmu sim stop

ok "it installs over itself" rpm -U --replacepkgs $GIVEN/kmod-fwpmu-*.rpm

ok "it is removed" rpm -e kmod-fwpmu
is "$(uniq /tmp/weak)" "--remove-modules $installed" "with the links that a later kernel made"
is "$(files | diff /tmp/before -)" "" "no file is left or lost"
is "$(grep fwpmu "$MODULES/modules.dep")" "" "modprobe has forgotten it"
done_testing
