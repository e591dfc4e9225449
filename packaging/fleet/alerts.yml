# Alerts on the metrics of `soaktop log --prometheus`. Test them with: promtool test rules alerts.test.yml
groups:
  - name: soaktop
    rules:
      # The counter keeps a dip that fell between two scrapes; the flag, one that has outlasted the window.
      - alert: BoardUndervoltage
        expr: >
          sum without (cause) (increase(soaktop_throttle_events_total{cause="undervoltage"}[15m])) > 0
          or soaktop_throttle_undervoltage == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} had under-voltage in the last 15 minutes"
          description: Use a stronger supply with a short, thick cable.

      - alert: BoardThrottledByHeat
        expr: >
          sum without (cause) (increase(soaktop_throttle_events_total{cause="heat"}[15m])) > 0
          or soaktop_throttle_heat == 1
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} was slowed by heat in the last 15 minutes"
          description: Check its fan and its vents.

      - alert: BoardNearThrottling
        expr: soaktop_soc_temp_celsius > soaktop_soc_throttle_temp_celsius - 5 unless soaktop_throttle_heat == 1
        for: 10m
        labels:
          severity: info
        annotations:
          summary: '{{ $labels.instance }} is at {{ $value | printf "%.1f" }} C, within 5 C of slowing down'
          description: It has no room for a warmer day or a heavier load.

      - alert: BoardFault
        expr: soaktop_findings{code=~"fan-stalled|drive-hot|pcie-degraded|usb-over-budget|brownout-reset"} > 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} reports {{ $labels.code }}"
          description: Run soaktop status on it for the evidence and what to do.

      - alert: BoardPcieErrors
        expr: increase(soaktop_pcie_errors_total[15m]) > 0 or increase(soaktop_pcie_port_errors_total[15m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has new PCIe errors at {{ $labels.address }}"
          description: Reseat the device and its cable, or lower the link's generation.

      - alert: BoardUsbOverCurrent
        expr: increase(soaktop_usb_over_current_total[15m]) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} tripped on USB over-current"
          description: Move the hungriest devices to a powered hub.

      # Silence from the alerts above means nothing while one of these three holds.
      - alert: BoardThrottlingUnknown
        expr: soaktop_throttle_readable{cause="heat"} == 0
        for: 15m
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.instance }} cannot tell whether it is throttled"
          description: Run soaktop status on it to see why.

      - alert: SoaktopStale
        expr: time() - soaktop_sample_timestamp_seconds > 300
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "The readings of {{ $labels.instance }} are over 5 minutes old"
          description: Check soaktop-metrics.service, and the board's clock.

      - alert: SoaktopMissing
        expr: count_over_time(soaktop_sample_timestamp_seconds[1d]) unless soaktop_sample_timestamp_seconds
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has stopped giving readings"
          description: The board is down, or soaktop-metrics.service has stopped.
