"""The boards' processors, and the system files by which libraries recognise them."""

from pathlib import Path
from typing import NamedTuple

_CORES = 4


class Cpu(NamedTuple):
    model: str
    """As QEMU names it."""
    board: str
    part: int
    variant: int
    revision: int
    features: str


CPUS = {
    "a72": Cpu("cortex-a72", "Pi 4", 0xD08, 0, 3, "fp asimd evtstrm crc32 cpuid"),
    "a76": Cpu(
        "cortex-a76",
        "Pi 5",
        0xD0B,
        4,
        1,
        "fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm lrcpc dcpop asimddp",
    ),
}


def write_system_files(cpu: Cpu, folder: Path) -> None:
    """LiteRT picks its kernels by these, and crashes on the host's."""
    core = (
        f"Features\t: {cpu.features}\nCPU implementer\t: 0x41\nCPU architecture: 8\n"
        f"CPU variant\t: {cpu.variant:#x}\nCPU part\t: {cpu.part:#x}\nCPU revision\t: {cpu.revision}\n\n"
    )
    files = {
        "proc/cpuinfo": "".join(f"processor\t: {number}\n{core}" for number in range(_CORES)),
        **{
            f"sys/devices/system/cpu/{name}": f"0-{_CORES - 1}\n"
            for name in ("possible", "present", "online")
        },
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
