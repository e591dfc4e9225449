/* Series and facts about PCIe, USB, disks and GPIO. A device that leaves loses its facts; its series go
 * absent. */
#pragma once

/* clang-format off */
#define DEVICE_ROLES(X) \
    /* [address of the endpoint]. A port that has errors and no device shows them under its own address. */ \
    X(PCIE_GEN, "pcie.gen", "", 0, GAUGE, MEASURED, "Generation that a PCIe link runs at") \
    X(PCIE_WIDTH, "pcie.width", "", 0, GAUGE, MEASURED, "Lanes that a PCIe link uses") \
    X(PCIE_ERRORS, "pcie.errors", "", 0, COUNTER, MEASURED, "AER errors at the device's end of a link") \
    X(PCIE_PORT_ERRORS, "pcie.port_errors", "", 0, COUNTER, MEASURED, "AER errors at the port's end of a link") \
    X(PCIE_UNCORRECTED, "pcie.uncorrected", "", 0, COUNTER, MEASURED, "AER errors at either end that were not corrected") \
    X(USB_BUDGET, "usb.budget", "mA", 0, GAUGE, DECLARED, "Current that the USB ports may supply together") \
    /* No instance: all the devices that the board feeds. [port]: one device. */ \
    X(USB_DECLARED, "usb.declared", "mA", 0, GAUGE, DECLARED, "Current that USB devices declare") \
    X(USB_DECLARED_ON_HUBS, "usb.declared_on_hubs", "mA", 0, GAUGE, DECLARED, "Current declared behind hubs that claim their own supply") \
    X(USB_SPEED, "usb.speed", "Mb/s", 1, GAUGE, MEASURED, "Speed that a USB device runs at") \
    /* The highest count of any port: one trip of a shared switch shows on all of them. */ \
    X(USB_OVER_CURRENT, "usb.over_current", "", 0, COUNTER, MEASURED, "USB over-current events") \
    /* [an NVMe controller, or an eMMC disk]. Counts are of the drive's whole life. eMMC has only the first. */ \
    X(DRIVE_WEAR, "drive.wear", "%", 0, GAUGE, ESTIMATED, "Share of its rated life that a drive has used") \
    X(DRIVE_SPARE, "drive.spare", "%", 0, GAUGE, MEASURED, "Share of its spare blocks that a drive has left") \
    X(DRIVE_WRITTEN, "drive.written", "GB", 1, COUNTER, MEASURED, "Data written to a drive") \
    X(DRIVE_POWER_ON_TIME, "drive.power_on_time", "h", 0, COUNTER, MEASURED, "Time that a drive has been on") \
    X(DRIVE_UNSAFE_SHUTDOWNS, "drive.unsafe_shutdowns", "", 0, COUNTER, MEASURED, "Times that a drive lost power without warning") \
    X(DRIVE_MEDIA_ERRORS, "drive.media_errors", "", 0, COUNTER, MEASURED, "Times that a drive could not recover data") \
    X(DRIVE_THROTTLE_COUNT, "drive.throttle_count", "", 0, COUNTER, MEASURED, "Times that a drive slowed itself for heat") \
    X(DRIVE_THROTTLE_TIME, "drive.throttle_time", "s", 0, COUNTER, MEASURED, "Time for which a drive slowed itself for heat") \
    /* [disk] */ \
    X(DISK_READ, "disk.read", "MB/s", 2, GAUGE, MEASURED, "Rate of reading from a disk") \
    X(DISK_WRITE, "disk.write", "MB/s", 2, GAUGE, MEASURED, "Rate of writing to a disk") \
    X(DISK_READ_IOPS, "disk.read_iops", "IOPS", 0, GAUGE, MEASURED, "Reads completed by a disk") \
    X(DISK_WRITE_IOPS, "disk.write_iops", "IOPS", 0, GAUGE, MEASURED, "Writes completed by a disk") \
    X(DISK_BUSY, "disk.busy", "%", 0, GAUGE, MEASURED, "Share of the time that a disk had work")

#define DEVICE_FACTS(X) \
    /* [address]. Every device present has a name, an ID and a kind; only the lower end of a link has the rest. */ \
    X(PCIE_NAME, "pcie.name", "Device") \
    X(PCIE_ID, "pcie.id", "ID") /* "15b7:5017" */ \
    X(PCIE_KIND, "pcie.kind", "Kind") /* storage, display, network, usb, bridge, onboard (RP1, VL805) or other */ \
    X(PCIE_MAX_GEN, "pcie.max_gen", "Device's generation") \
    X(PCIE_MAX_WIDTH, "pcie.max_width", "Device's lanes") \
    X(PCIE_PORT, "pcie.port", "Port") \
    X(PCIE_PORT_MAX_GEN, "pcie.port_max_gen", "Port's generation") \
    X(PCIE_PORT_MAX_WIDTH, "pcie.port_max_width", "Port's lanes") \
    X(PCIE_ASPM, "pcie.aspm", "ASPM") /* "off", "L1", "L0s L1"... */ \
    X(PCIE_ASPM_POLICY, "pcie.aspm_policy", "ASPM policy") /* no instance */ \
    /* [port], or [usbN] for a root hub. Every device present has a name. */ \
    X(USB_NAME, "usb.name", "Device") \
    X(USB_ID, "usb.id", "ID") \
    X(USB_KIND, "usb.kind", "Kind") /* root-hub, onboard-hub, onboard, hub, powered-hub, storage or device */ \
    X(USB_FED_BY, "usb.fed_by", "Fed by") /* board or hub; missing for what is built in */ \
    X(USB_SUPERSPEED, "usb.superspeed", "USB 3 device") /* yes, or likely: a disk that calls itself USB 2.10 */ \
    X(USB_DRIVER, "usb.driver", "Driver") /* uas or usb-storage */ \
    X(USB_OFFERS_UAS, "usb.offers_uas", "Offers UAS") /* yes or no */ \
    X(USB_UAS_QUIRK, "usb.uas_quirk", "UAS turned off by a quirk") /* yes */ \
    X(USB_SOURCE, "usb.source", "USB read through") /* no instance: libusb or sysfs */ \
    /* [disk]. Every disk present has a bus. */ \
    X(DISK_BUS, "disk.bus", "Bus") /* pcie, usb, sd, emmc, sata, virtual or unknown */ \
    X(DISK_LINK, "disk.link", "Attached at") /* the instance of its pcie.* or usb.* series */ \
    X(DISK_MODEL, "disk.model", "Model") \
    X(DISK_SIZE_GB, "disk.size_gb", "Size, GB") \
    X(DISK_SENSOR, "disk.sensor", "Sensor") /* the instance of its temp[] series */ \
    X(DISK_MAKER, "disk.maker", "Maker") \
    X(DISK_CLASS, "disk.class", "Claimed class") /* A1 or A2 */ \
    X(DISK_BUS_MODE, "disk.bus_mode", "Bus mode") /* "SDR104" */ \
    X(DISK_BUS_MBPS, "disk.bus_mbps", "Bus ceiling, MB/s") /* SD, eMMC and SATA; other links have series */ \
    X(DRIVE_WARNING, "drive.warning", "Drive's own warning") /* [drive]: none, or a list: "spare low, read-only" */ \
    /* [chip's label] */ \
    X(GPIO_CHIP, "gpio.chip", "Chip") /* "gpiochip0" */ \
    X(GPIO_LINES, "gpio.lines", "Lines") \
    X(GPIO_HEADER, "gpio.header", "Header chip") /* no instance: the label of the chip on the header */ \
    /* [label:offset]. Every line listed has a direction. */ \
    X(GPIO_DIRECTION, "gpio.direction", "Direction") /* input or output */ \
    X(GPIO_NAME, "gpio.name", "Name") \
    X(GPIO_USER, "gpio.user", "Used by")
/* clang-format on */
