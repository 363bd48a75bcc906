# SPDX-License-Identifier: GPL-2.0
#
# Installing and packaging.  The top Makefile includes this.

VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)

PREFIX ?= /usr/local
PACKAGES ?= $(CURDIR)/build

module_dir := $(DESTDIR)/lib/modules/$(KVER)/extra/fwpmu
source_dir := $(DESTDIR)/usr/src/fwpmu-$(VERSION)
doc_dir    := $(DESTDIR)$(PREFIX)/share/doc/fwpmu
command    := $(DESTDIR)$(PREFIX)/bin/fwpmu
man_page   := $(DESTDIR)$(PREFIX)/share/man/man1/fwpmu.1
boot_list  := $(DESTDIR)/etc/modules-load.d/fwpmu.conf
blacklist  := $(DESTDIR)/etc/modprobe.d/fwpmu.conf

# Lists the files under some paths, without what a build leaves among them.
list_sources = find $(1) -type f ! -name '.*' ! -name '*.o' ! -name '*.ko' ! -name '*.mod' \
	! -name '*.mod.c' ! -name modules.order ! -name '*.pyc' | LC_ALL=C sort
module_sources := Makefile Kbuild dkms.conf include scripts src
all_sources := $(module_sources) Documentation LICENSE README.md packaging tools/fwpmu tools/include

depmod = $(if $(DESTDIR),,depmod $(KVER))
# Elsewhere, the package builder names what it lacks.
on_debian := $(wildcard /etc/debian_version)

deb $(if $(on_debian),rpm): /usr/bin/python3

.PHONY: install install-modules install-config install-tools install-source uninstall dist deb rpm

install: install-modules install-tools ## install the modules and the command; takes DESTDIR=, PREFIX=

install-modules: modules install-config
	install -D -m 644 -t $(module_dir) src/*/fwpmu_*.ko
	$(depmod)

install-config:
	test -e $(boot_list) || install -D -m 644 packaging/modules-load.conf $(boot_list)
	test -e $(blacklist) || install -D -m 644 packaging/modprobe.conf $(blacklist)

install-tools: tools
	install -D $(O_TOOLS)/fwpmu $(command)
	install -D -m 644 tools/fwpmu/fwpmu.1 $(man_page)
	install -D -m 644 -t $(doc_dir) README.md
	install -D -m 644 -t $(doc_dir)/Documentation Documentation/*.md
	install -D -m 644 -t $(doc_dir)/Documentation/ABI Documentation/ABI/*

# What DKMS builds from
install-source:
	install -d $(source_dir)
	$(call list_sources,$(module_sources)) | xargs cp --parents -t $(source_dir)
	chmod -R u=rwX,go=rX $(source_dir)

uninstall: ## remove what install put there
	rm -rf $(module_dir) $(doc_dir)
	rm -f $(command) $(man_page) $(boot_list) $(blacklist)
	rmdir $(dir $(module_dir)) 2>/dev/null || true
	$(depmod)

tarball := $(PACKAGES)/fwpmu-$(VERSION).tar.gz

dist:
	mkdir -p $(PACKAGES)
	$(call list_sources,$(all_sources)) | tar -czf $(tarball) --owner=0 --group=0 \
		--transform='s,^,fwpmu-$(VERSION)/,' -T -

deb: work := $(PACKAGES)/fwpmu-$(VERSION)
deb: dist ## the fwpmu-dkms and fwpmu-tools packages for Debian, in build/
	@tools/lab need build-essential debhelper dh-dkms libfdt-dev libjansson-dev
	rm -rf $(work)
	tar -xzf $(tarball) -C $(PACKAGES)
	cp -R packaging/debian $(work)
	printf 'fwpmu (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- %s  %s\n' \
		$(VERSION) "$$(sed -n 's/^Maintainer: //p' packaging/debian/control)" "$$(date -R)" \
		>$(work)/debian/changelog
	cd $(work) && MAKEFLAGS= dpkg-buildpackage --build=binary --no-sign --no-pre-clean
	rm -rf $(work)

rpm: work := $(PACKAGES)/rpmbuild
rpm: dist ## the same two as RPM packages
	$(if $(on_debian),@tools/lab need gcc libc6-dev rpm libfdt-dev libjansson-dev)
	MAKEFLAGS= rpmbuild -bb $(if $(on_debian),--nodeps --dbpath $(work)/db) packaging/fwpmu.spec \
		--define 'fwpmu_version $(VERSION)' --define '_topdir $(work)' \
		--define '_sourcedir $(PACKAGES)' --define '_rpmdir $(PACKAGES)' \
		--define '_rpmfilename %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm'
	rm -rf $(work)
