# SPDX-License-Identifier: GPL-2.0
#
# Built by "make rpm", which takes the version from dkms.conf.

%global debug_package %{nil}
%global _build_id_links none
# Without libcsv, only the command for servers can be built.
%bcond_with cli_only
%global programs fwpmu %{!?with_cli_only:fwpmu-report fwpmu-sim}

Name:           fwpmu
Version:        %{fwpmu_version}
Release:        1%{?dist}
Summary:        perf drivers for IBM Power and Z firmware counters
License:        GPL-2.0-only
Source0:        fwpmu-%{version}.tar.gz
BuildRequires:  gcc, make, libfdt-devel, pkgconfig(jansson), pkgconfig(smartcols)
%{!?with_cli_only:BuildRequires: libcsv-devel}

%description
perf drivers for IBM Power and Z firmware counters.

%package dkms
Summary:        perf drivers for IBM Power and Z firmware counters (DKMS source)
BuildArch:      noarch
Requires:       dkms, gcc, make
Requires(post): dkms
Requires(preun): dkms

%description dkms
Kernel modules for the kvm-hv, hv_24x7, hv_gpci, IMC and cpum_cf PMUs, and a
simulator of their firmware. DKMS builds them against the kernel's headers.

# It holds the three itself, since a package that is installed from a file cannot fetch others.
%package tools
Summary:        Command for IBM Power and Z firmware counters (all of it)
Requires:       kmod
Recommends:     gnuplot
Provides:       fwpmu-cli = %{version}-%{release}, fwpmu-report, fwpmu-sim

%description tools
The fwpmu command with "fwpmu report" and "fwpmu sim", in one package.

%package cli
Summary:        Command for IBM Power and Z firmware counters (for servers)
Requires:       kmod

%description cli
The fwpmu command shows the state of the PMUs, decodes 24x7 catalogs and
watches counters. It works with the in-tree drivers too.

%package report
Summary:        Reports on logs of IBM Power and Z firmware counters
Requires:       fwpmu-cli = %{version}-%{release}
Recommends:     gnuplot

%description report
"fwpmu report" turns logs of lshwc, perf stat and "fwpmu watch" into text,
JSON or a web page.

%package sim
Summary:        Machines and controls for fwpmu's firmware simulator
Requires:       fwpmu-cli = %{version}-%{release}

%description sim
"fwpmu sim" starts and steers the simulator of IBM Power and Z firmware.

%prep
%setup -q

%build
%make_build tools PROGRAMS="%{programs}"

%install
make install-source install-config install-tools DESTDIR=%{buildroot} PREFIX=%{_prefix} \
	PROGRAMS="%{programs}"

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

%files cli
%license LICENSE
%{_bindir}/fwpmu
%dir %{_datadir}/fwpmu
%{_datadir}/fwpmu/prometheus
%{_mandir}/man1/fwpmu.1*
%{_prefix}/lib/systemd/system/fwpmu-prometheus.service
%doc %{_datadir}/doc/fwpmu

%if %{without cli_only}
%files tools
%license LICENSE
%{_bindir}/fwpmu*
%{_datadir}/fwpmu
%{_mandir}/man1/fwpmu.1*
%{_prefix}/lib/systemd/system/fwpmu-prometheus.service
%doc %{_datadir}/doc/fwpmu

%files report
%{_bindir}/fwpmu-report

%files sim
%{_bindir}/fwpmu-sim
%{_datadir}/fwpmu/*
%exclude %{_datadir}/fwpmu/prometheus
%endif
