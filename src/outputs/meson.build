sources += files(
  'csv.c',
  'csv_records.c',
  'json.c',
  'log_printer.c',
  'log_text.c',
  'metrics.c',
  'metrics_series.c',
  'prometheus.c',
  'status_json.c',
  'status_text.c',
)
