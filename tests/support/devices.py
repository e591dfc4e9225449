"""USB and PCI devices as umockdev describes them, so that the real libusb and libpci can find them."""
import struct
from pathlib import Path

HUB, STORAGE, KEYBOARD = (9, 0, 0), (8, 6, 0x50), (3, 1, 1)  # an interface's class, subclass and protocol
UAS = (8, 6, 0x62)


def entry(path, subsystem, attributes, extra=()):
    lines = [f"P: /devices/{path}", *extra, f"E: SUBSYSTEM={subsystem}"]
    lines += [f"H: {name}={value.hex().upper()}" if isinstance(value, bytes) else f"A: {name}={value}\\n"
              for name, value in attributes.items()]
    return "\n".join(lines) + "\n\n"


def usb(path, address, speed, milliamps, settings, version=0x200, product="Device"):
    """`path` runs from the root hub down: "usb2/2-1". `settings` are those of its one interface."""
    port, bus, hub = Path(path).name, int(path[3]), settings == [HUB]
    interfaces = b"".join(bytes([9, 4, 0, number, 0, *setting, 0]) for number, setting in enumerate(settings))
    descriptors = struct.pack("<BBHBBBBHHHBBBB", 18, 1, version, 9 * hub, 0, 0, 64, 0x1234, address, 1, 0, 0, 0, 1)
    descriptors += struct.pack("<BBHBBBBB", 9, 2, 9 + len(interfaces), 1, 1, 0, 0x80,
                               milliamps // (8 if speed >= 5000 else 2)) + interfaces
    node = f"bus/usb/{bus:03}/{address:03}"
    return entry(f"platform/xhci/{path}", "usb", dict(
        busnum=bus, devnum=address, devpath=port.partition("-")[2] or 0, speed=speed, bConfigurationValue=1,
        idVendor="1234", idProduct=f"{address:04x}", version=f"{version >> 8:2x}.{version & 0xff:02x}",
        bDeviceClass=f"{9 * hub:02x}", bmAttributes="80", bMaxPower=f"{milliamps}mA", product=product,
        descriptors=descriptors), [f"N: {node}={descriptors.hex().upper()}", f"E: DEVNAME=/dev/{node}",
                                   "E: DEVTYPE=usb_device", f"E: BUSNUM={bus:03}", f"E: DEVNUM={address:03}"])


def pci(address, **attributes):
    link = dict(current_link_speed="8.0 GT/s PCIe", max_link_speed="8.0 GT/s PCIe", current_link_width=4,
                max_link_width=4)
    return entry(f"pci0000:00/{address}", "pci", link | attributes)


def umockdev(*entries):
    """The start of a command line that runs a program on a machine with these devices alone."""
    Path("machine.umockdev").write_text("".join(entries))
    return ["umockdev-run", "-d", "machine.umockdev", "--"]
