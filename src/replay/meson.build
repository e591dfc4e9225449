sources += files('login.c', 'player.c', 'spool.c', 'tape.c', 'transport.c')
