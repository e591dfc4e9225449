sources += files('accelerator.c', 'amdgpu.c', 'amdgpu_metrics.c', 'devfreq.c', 'v3d.c')
