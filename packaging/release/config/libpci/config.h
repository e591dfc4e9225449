/* libpci with sysfs as its only way to a device: no /dev/mem, no I/O ports and no DNS. */
#define PCI_CONFIG_H
#define PCI_OS_LINUX
#define PCI_HAVE_64BIT_ADDRESS
#define PCI_HAVE_LINUX_BYTEORDER_H
#define PCI_HAVE_PM_LINUX_SYSFS
#define PCI_PATH_SYS_BUS_PCI "/sys/bus/pci"

/* It tries the name without ".gz" too. */
#define PCI_COMPRESSED_IDS
#define PCI_IDS "pci.ids.gz"
#define PCI_PATH_IDS_DIR "/usr/share/misc"
