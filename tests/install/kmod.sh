#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The kmod package, built here and installed in a guest by guest/kmod.sh.
#
# KERNEL= names another kernel of the lab or a tree.  If that kernel trusts the
# key in SIGN_KEY= and SIGN_CERT=, the guest enforces signatures.
. tests/install/lib/host.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kernel=${KERNEL:-6.1}
enforce=${SIGN_KEY:+1}

must tools/lab need git kmod openssl pahole
must git clone -q "file://$PWD" "$work/clone"
if [ -z "$enforce" ]; then
	export SIGN_KEY="$work/fwpmu.key" SIGN_CERT="$work/fwpmu.der"
	must openssl req -new -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=fwpmu/ \
		-keyout "$SIGN_KEY" -outform DER -out "$SIGN_CERT" 2>/dev/null
fi

fails "make kmod-rpm needs headers" "No kernel headers" \
	make -C "$work/clone" kmod-rpm KDIR="$work/none"
mkdir "$work/given"
headers=$(tools/lab path headers --kernel "$kernel")
case $(grep -E '^CONFIG_(PPC64|S390)=' "$headers/.config") in
*PPC64*) set -- ARCH=powerpc CROSS_COMPILE=powerpc64le-linux-gnu- CC=powerpc64le-linux-gnu-gcc-12 ;;
*S390*) set -- ARCH=s390 CROSS_COMPILE=s390x-linux-gnu- CC=s390x-linux-gnu-gcc-12 ;;
esac
ok "make kmod-rpm" make -C "$work/clone" kmod-rpm PACKAGES="$work/given" KDIR="$headers" "$@"
cp tests/install/guest/*.sh "$work/given"

tools/lab run --kernel "$kernel" --with rpm,rpm-common --append "module.sig_enforce=${enforce:-0}" \
	--copy "$work/given" -- 'sh /data/given/kmod.sh' >"$work/tap" 2>&1
adopt_guest $? kmod "$work/tap"
done_testing
