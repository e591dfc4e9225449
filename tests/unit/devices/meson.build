unit_tests += files('test_disks.c', 'test_gpio.c', 'test_pcie.c', 'test_usb.c')
unit_tests += files('test_drive_health.c')
