sources += files(
  'activity.c',
  'analysis.c',
  'changes.c',
  'curve.c',
  'episodes.c',
  'fans.c',
  'figures.c',
  'flags.c',
  'forecast.c',
  'heat_fit.c',
  'judgement.c',
  'loading.c',
  'readings.c',
  'sag.c',
  'slowdown.c',
  'steadiness.c',
  'steps.c',
  'summary.c',
  'timeline.c',
)

if import('fs').exists('history.c')
  sources += files('history.c')
endif
