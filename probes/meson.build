sources += files('device_tree.c', 'kernel_file.c', 'pi_revision.c', 'proc_text.c', 'sysroot.c')

subdir('devices')
