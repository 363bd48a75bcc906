# SPDX-License-Identifier: GPL-2.0
#
# Built by "make kmod-rpm", which defines the macros that start with fwpmu_.

%global debug_package %{nil}
%global _build_id_links none
# rpm's own stripping would take the signatures off.
%global __os_install_post %{nil}
%undefine _auto_set_build_flags

%global kernel_dir /lib/modules/%{fwpmu_kernel}
%global list_modules printf '%{kernel_dir}/extra/fwpmu/%%s.ko\\n' %{fwpmu_modules}
# The kernel that the modules were built for need not be installed.
%global run_depmod [ ! -e %{kernel_dir}/modules.dep ] || depmod -a %{fwpmu_kernel}

Name:           kmod-fwpmu
Version:        %{fwpmu_version}
Release:        1.%(echo %{fwpmu_kernel} | sed 's/\.%{_target_cpu}$//; s/[^[:alnum:].]/_/g')
Summary:        perf drivers for IBM Power and Z firmware counters (modules)
License:        GPL-2.0-only
Source0:        fwpmu-%{version}.tar.gz
BuildRequires:  gcc, make
Provides:       fwpmu-kmod = %{version}-%{release}
Conflicts:      fwpmu-dkms
Requires:       kmod
Requires(post): kmod
Requires(postun): kmod

%description
Kernel modules for the kvm-hv, hv_24x7, hv_gpci, IMC and cpum_cf PMUs, and a
simulator of their firmware, built for Linux %{fwpmu_kernel}.
They load into no other kernel.

%prep
%setup -q -n fwpmu-%{version}

%build
%make_build modules %{fwpmu_make}

%install
make install-modules DESTDIR=%{buildroot} INSTALL_MOD_STRIP=1 %{fwpmu_make}

%post
%{run_depmod}

%postun
%{run_depmod}
# We ask for no links, but a kernel that is installed later may make some itself.
[ ! -x /usr/sbin/weak-modules ] ||
	%{list_modules} | /usr/sbin/weak-modules --remove-modules --no-initramfs

%files
%license LICENSE
%dir %{kernel_dir}
%dir %{kernel_dir}/extra
%{kernel_dir}/extra/fwpmu
%config(noreplace) /etc/modules-load.d/fwpmu.conf
%config(noreplace) /etc/modprobe.d/fwpmu.conf
