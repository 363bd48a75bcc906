# SPDX-License-Identifier: GPL-2.0
"""QEMU's command line for a guest."""

import re
from pathlib import Path

from . import modules, own_kernel, trixie
from .options import Options

# Emulated boots are paid for in host CPU time, so leave out what no test looks at.
_KERNEL_ARGUMENTS = ("quiet panic=-1 oops=panic printk.devkmsg=on log_buf_len=1M mitigations=off "
                     "nokaslr norandmaps audit=0 init_on_alloc=0 cryptomgr.notests "
                     "no_timer_check tsc=reliable lsm=capability ipv6.disable=1 "
                     "rcupdate.rcu_expedited=1")
_SKIPPED_INITCALLS = ("ftrace_check_for_weak_functions", "trace_eval_init", "jent_mod_init",
                      "crypto_kdf108_init", "crypto_algapi_init", "init_encrypted", "init_ima",
                      "load_system_certificate_list")
_POWERNV_MIN_MEMORY = 2048


def _clock_arguments(options: Options) -> list[str]:
    """The guest's TSC is the host's. On a busy host, calibrating it can be 20 times out.

    Each further CPU calibrates its own udelay(), and can be 1,000 times out.
    """
    if options.cell.arch.name != "x86_64" or options.icount:
        return []
    # Unlike "cpu MHz", this follows the TSC and not the processor's speed of the moment.
    mips = re.search(r"^bogomips\s*: ([\d.]+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    if not mips:
        return []
    khz = float(mips[1]) * 500
    hz = int(own_kernel.settings(modules.kernel(options.cell).headers)["HZ"])
    return [f"tsc_early_khz={khz:.0f}", f"lpj={khz * 1000 / hz:.0f}"]


def _kernel_arguments(options: Options) -> str:
    arch = options.cell.arch
    wanted = ["opal_imc_driver_init"] if options.built_in_imc else []
    # Only Debian's kernels are known to do without them.
    needless = () if options.cell.tree else _SKIPPED_INITCALLS
    skipped = ",".join(name for name in (*arch.in_tree, *needless) if name not in wanted)
    # With its own driver, it is the kernel that shows the counter facility in /proc.
    facilities = ["facilities=67,142"] if options.in_tree and arch.name == "s390x" else []
    return " ".join([f"console={arch.console}", _KERNEL_ARGUMENTS, *_clock_arguments(options),
                     f"initcall_blacklist={skipped}", *facilities, *options.append])


def machine(options: Options) -> list[str]:
    """The arguments that describe the hardware."""
    arch = options.cell.arch
    topology = f"{options.smp},threads={options.threads}"
    if options.machine == "powernv":
        return ["-M", "powernv10" if options.cpu == "power10" else "powernv9",
                "-smp", f"{topology},sockets=2",
                "-m", str(max(options.memory, _POWERNV_MIN_MEMORY))]
    model, cpu = arch.machine, options.cpu or arch.cpu
    # The nested API is kvm-hv's firmware. QEMU will not start with it before POWER9.
    if arch.name == "ppc64le" and not cpu.lower().startswith("power8"):
        model += ",cap-nested-papr=on"
    return ["-M", model, "-cpu", cpu, "-smp", topology, "-m", str(options.memory)]


def command(options: Options, initramfs: Path) -> list[str]:
    """A guest with no network and no disk, whose console is QEMU's standard I/O."""
    arch = options.cell.arch
    root = trixie.qemu()
    console = (["-device", "sclpconsole,chardev=console"] if arch.name == "s390x"
               else ["-serial", "chardev:console"])
    return [
        # However we die, the guest must not outlive us.
        "setpriv", "--pdeathsig", "KILL",
        f"{root}/usr/bin/qemu-system-{arch.qemu}", "-L", f"{root}/usr/share/qemu",
        "-L", f"{root}/usr/share/seabios", "-accel", "tcg", "-nodefaults", "-nic", "none",
        "-display", "none", "-no-reboot", "-chardev", "stdio,id=console,signal=off", *console,
        *machine(options), *(["-icount", "shift=0,sleep=off"] if options.icount else []),
        "-kernel", str(modules.kernel(options.cell).image), "-initrd", str(initramfs),
        "-append", _kernel_arguments(options),
    ]
