# Each test has a board that must raise the alert, and a board "good" that must not. Values are a minute apart.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a dip between two scrapes, and one that never ends
    interval: 1m
    input_series:
      - {series: 'soaktop_throttle_events_total{instance="dip",cause="undervoltage"}', values: 0x4 1x40}
      - {series: 'soaktop_throttle_undervoltage{instance="dip"}', values: 0x45}
      - {series: 'soaktop_throttle_events_total{instance="low",cause="undervoltage"}', values: 0x2 1x42}
      - {series: 'soaktop_throttle_undervoltage{instance="low"}', values: 0x2 1x42}
      # Old events, then a restart of soaktop.
      - {series: 'soaktop_throttle_events_total{instance="good",cause="undervoltage"}', values: 3x4 0x40}
    alert_rule_test:
      - alertname: BoardUndervoltage
        eval_time: 6m
        exp_alerts:
          - exp_labels: {instance: dip, severity: critical}
            exp_annotations:
              summary: dip had under-voltage in the last 15 minutes
              description: Use a stronger supply with a short, thick cable.
          - &low
            exp_labels: {instance: low, severity: critical}
            exp_annotations:
              summary: low had under-voltage in the last 15 minutes
              description: Use a stronger supply with a short, thick cable.
      - {alertname: BoardUndervoltage, eval_time: 40m, exp_alerts: [*low]}
      - {alertname: BoardThrottledByHeat, eval_time: 6m, exp_alerts: []}

  - name: heat
    interval: 1m
    input_series:
      - {series: 'soaktop_throttle_events_total{instance="hot",cause="heat"}', values: 0x4 1x20}
      - {series: 'soaktop_throttle_heat{instance="hot"}', values: 0x4 1x20}
      - {series: 'soaktop_soc_temp_celsius{instance="hot"}', values: 85x25}
      - {series: 'soaktop_soc_temp_celsius{instance="warm"}', values: 77.5x25}
      - {series: 'soaktop_soc_temp_celsius{instance="good"}', values: 70x25}
      - {series: 'soaktop_soc_throttle_temp_celsius{instance="hot"}', values: 80x25}
      - {series: 'soaktop_soc_throttle_temp_celsius{instance="warm"}', values: 80x25}
      - {series: 'soaktop_soc_throttle_temp_celsius{instance="good"}', values: 80x25}
    alert_rule_test:
      - alertname: BoardThrottledByHeat
        eval_time: 6m
        exp_alerts:
          - exp_labels: {instance: hot, severity: warning}
            exp_annotations:
              summary: hot was slowed by heat in the last 15 minutes
              description: Check its fan and its vents.
      - alertname: BoardNearThrottling
        eval_time: 12m
        exp_alerts:
          - exp_labels: {instance: warm, severity: info}
            exp_annotations:
              summary: warm is at 77.5 C, within 5 C of slowing down
              description: It has no room for a warmer day or a heavier load.

  - name: devices
    interval: 1m
    input_series:
      - {series: 'soaktop_findings{instance="bad",code="fan-stalled",severity="critical"}', values: 1x10}
      - {series: 'soaktop_findings{instance="good",code="pcie-port-limited",severity="info"}', values: 1x10}
      - {series: 'soaktop_pcie_errors_total{instance="bad",address="0001:01:00.0"}', values: 0x10}
      - {series: 'soaktop_pcie_port_errors_total{instance="bad",address="0001:01:00.0"}', values: 0+4x10}
      - {series: 'soaktop_pcie_errors_total{instance="good",address="0001:01:00.0"}', values: 12x10}
      - {series: 'soaktop_usb_over_current_total{instance="bad"}', values: 0x3 1x6}
      - {series: 'soaktop_usb_over_current_total{instance="good"}', values: 2x10}
    alert_rule_test:
      - alertname: BoardFault
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, code: fan-stalled, severity: warning}
            exp_annotations:
              summary: bad reports fan-stalled
              description: Run soaktop status on it for the evidence and what to do.
      - alertname: BoardPcieErrors
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, address: "0001:01:00.0", severity: warning}
            exp_annotations:
              summary: bad has new PCIe errors at 0001:01:00.0
              description: Reseat the device and its cable, or lower the link's generation.
      - alertname: BoardUsbOverCurrent
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations:
              summary: bad tripped on USB over-current
              description: Move the hungriest devices to a powered hub.

  - name: no news is not good news
    interval: 1m
    input_series:
      - {series: 'soaktop_throttle_readable{instance="blind",cause="heat"}', values: 0x20}
      - {series: 'soaktop_throttle_readable{instance="good",cause="heat"}', values: 1x20}
      - {series: 'soaktop_throttle_readable{instance="good",cause="undervoltage"}', values: 0x20}
      - {series: 'soaktop_sample_timestamp_seconds{instance="stuck"}', values: 0x20}
      - {series: 'soaktop_sample_timestamp_seconds{instance="gone"}', values: 0 60 stale}
      - {series: 'soaktop_sample_timestamp_seconds{instance="good"}', values: 0+60x20}
    alert_rule_test:
      - alertname: BoardThrottlingUnknown
        eval_time: 16m
        exp_alerts:
          - exp_labels: {instance: blind, cause: heat, severity: info}
            exp_annotations:
              summary: blind cannot tell whether it is throttled
              description: Run soaktop status on it to see why.
      - alertname: SoaktopStale
        eval_time: 10m
        exp_alerts:
          - exp_labels: {instance: stuck, severity: warning}
            exp_annotations:
              summary: The readings of stuck are over 5 minutes old
              description: Check soaktop-metrics.service, and the board's clock.
      - alertname: SoaktopMissing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {instance: gone, severity: warning}
            exp_annotations:
              summary: gone has stopped giving readings
              description: The board is down, or soaktop-metrics.service has stopped.
