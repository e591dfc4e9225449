sources += files('go_to.c', 'login.c', 'player.c', 'spool.c', 'tape.c', 'transport.c')
