sources += files('digest.c', 'history.c', 'history_json.c', 'history_text.c', 'patterns.c', 'trend.c', 'warmth.c')
