sources += files('accelerator.c', 'amdgpu.c', 'devfreq.c', 'v3d.c')
