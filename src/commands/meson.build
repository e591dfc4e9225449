foreach command : ['bench', 'capture', 'dashboard', 'export', 'log', 'replay', 'report', 'status', 'test']
  if import('fs').exists(command + '.c')
    sources += files(command + '.c')
  endif
endforeach
sources += files('progress.c', 'session.c', 'soak.c')
