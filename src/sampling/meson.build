sources += files(
  'clock_dips.c',
  'crew.c',
  'finder.c',
  'headline.c',
  'probe_job.c',
  'probe_list.c',
  'sampler.c',
  'soc_sensor.c',
)
