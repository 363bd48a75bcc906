# SPDX-License-Identifier: GPL-2.0
#
# Built by "make rpm", which takes the version from dkms.conf.

%global debug_package %{nil}
%global _build_id_links none

Name:           fwpmu
Version:        %{fwpmu_version}
Release:        1%{?dist}
Summary:        perf drivers for IBM Power and Z firmware counters
License:        GPL-2.0-only
Source0:        fwpmu-%{version}.tar.gz
BuildRequires:  gcc, make, libcsv-devel, libfdt-devel, pkgconfig(jansson)

%description
perf drivers for IBM Power and Z firmware counters.

%package dkms
Summary:        perf drivers for IBM Power and Z firmware counters (DKMS source)
BuildArch:      noarch
Requires:       dkms, gcc, make
Requires(post): dkms
Requires(preun): dkms

%description dkms
Kernel modules for the kvm-hv, hv_24x7, nest IMC and cpum_cf PMUs, and a
simulator of their firmware. DKMS builds them against the kernel's headers.

%package tools
Summary:        Command for IBM Power and Z firmware counters
Requires:       kmod
Recommends:     gnuplot

%description tools
The fwpmu command shows the state of the PMUs, decodes 24x7 catalogs, watches
counters and steers the simulator. It works with the in-tree drivers too.

%prep
%setup -q

%build
%make_build tools

%install
make install-source install-config install-tools DESTDIR=%{buildroot} PREFIX=%{_prefix}

%post dkms
dkms add -m fwpmu -v %{version} --rpm_safe_upgrade
dkms install -m fwpmu -v %{version} ||
	echo "fwpmu: install this kernel's headers, then run: dkms install fwpmu/%{version}" >&2

%preun dkms
dkms remove -m fwpmu -v %{version} --all --rpm_safe_upgrade || :

%files dkms
%license LICENSE
/usr/src/fwpmu-%{version}
%config(noreplace) /etc/modules-load.d/fwpmu.conf
%config(noreplace) /etc/modprobe.d/fwpmu.conf

%files tools
%license LICENSE
%{_bindir}/fwpmu
%{_datadir}/fwpmu
%{_mandir}/man1/fwpmu.1*
%{_prefix}/lib/systemd/system/fwpmu-prometheus.service
%doc %{_datadir}/doc/fwpmu
