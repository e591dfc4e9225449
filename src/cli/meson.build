sources += files(
  'help.c',
  'load_names.c',
  'option_table.c',
  'option_value.c',
  'options.c',
  'settings.c',
  'usage_errors.c',
  'user_plans.c',
  'settings_save.c',
)
