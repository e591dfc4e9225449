/* Series and facts about what runs beside the CPU on a clock of its own. Columns: see vocabulary.h.
 * The first GPU, NPU or memory controller has no instance. A further one, or any other device, has its name.
 */
#pragma once

/* clang-format off */
#define ACCELERATOR_ROLES(X) \
    X(GPU_LOAD, "gpu.load", "%", 0, GAUGE, MEASURED, "Share of the time that the GPU, or its busiest queue, had work") \
    X(GPU_CLOCK, "gpu.clock", "MHz", 0, GAUGE, MEASURED, "Clock of the GPU") \
    X(GPU_COOLING, "gpu.cooling", "", 0, GAUGE, MEASURED, "Step by which heat holds the GPU back") \
    X(GPU_HEAT_LIMITED, "gpu.heat_limited", "", 0, FLAG, MEASURED, "The GPU's firmware holds it back for heat") \
    X(GPU_POWER_LIMITED, "gpu.power_limited", "", 0, FLAG, MEASURED, "The GPU's firmware holds it to a limit of power or current") \
    X(NPU_LOAD, "npu.load", "%", 0, GAUGE, MEASURED, "Mean load of the NPU's cores") \
    X(NPU_CLOCK, "npu.clock", "MHz", 0, GAUGE, DECLARED, "Clock of the NPU") \
    X(NPU_COOLING, "npu.cooling", "", 0, GAUGE, MEASURED, "Step by which heat holds the NPU back") \
    X(DRAM_LOAD, "dram.load", "%", 0, GAUGE, MEASURED, "Load of the memory controller") \
    X(DRAM_CLOCK, "dram.clock", "MHz", 0, GAUGE, DECLARED, "Clock of the memory") \
    X(DRAM_COOLING, "dram.cooling", "", 0, GAUGE, MEASURED, "Step by which heat holds the memory back") \
    X(DEVFREQ_LOAD, "devfreq.load", "%", 0, GAUGE, MEASURED, "Load of another device with a clock of its own") \
    X(DEVFREQ_CLOCK, "devfreq.clock", "MHz", 0, GAUGE, DECLARED, "Clock of that device") \
    X(DEVFREQ_COOLING, "devfreq.cooling", "", 0, GAUGE, MEASURED, "Step by which heat holds that device back")

#define ACCELERATOR_FACTS(X) \
    X(GPU_MAX_MHZ, "gpu.max_mhz", "GPU's highest clock, MHz") \
    X(NPU_MAX_MHZ, "npu.max_mhz", "NPU's highest clock, MHz") \
    X(DRAM_MAX_MHZ, "dram.max_mhz", "Memory's highest clock, MHz") \
    X(DEVFREQ_MAX_MHZ, "devfreq.max_mhz", "Highest clock, MHz")
/* clang-format on */
