#!/bin/sh
# Prints how llvm-mca schedules the inner loops of the NEON burn kernels: cycles per turn, beside the fewest
# that the model's execution units allow. These are models' figures, and no measurement.
# Needs gcc-aarch64-linux-gnu and llvm. LLVM_MCA names another version: from 17 there is a Neoverse N1 model.
set -eu
loads=$(dirname "$0")/../../src/loads
mca=${LLVM_MCA:-llvm-mca}

arm64_loop() {
    aarch64-linux-gnu-gcc -std=c11 -O2 -I"$loads/.." -S -o - "$loads/burn_kernels.c" |
        awk '/^\.L[0-9]+:/ { loop = "" } { loop = loop $0 "\n" } /bne/ && loop ~ /fmla/ { printf "%s", loop; exit }'
}

arm32_loop() {
    sed -n '/^1:/,/bne/{s/\\multiply_add/vfma.f32/; s/1:/turn:/; s/1b/turn/; p}' "$loads/burn_neon32.S"
}

# schedule LOOP TRIPLE CPU
schedule() {
    "$1" | "$mca" -mtriple="$2" -mcpu="$3" -iterations=1000 2>&1 | awk -v name="$2 $3" '
        /^Total Cycles:/ { cycles = $3 / 1000 }
        /^Block RThroughput:/ { fewest = $3 }
        END {
            if (cycles) printf "%-22s %5.1f cycles, at best %4.1f\n", name, cycles, fewest
            else printf "%-22s no model\n", name
        }'
}

for cpu in cortex-a53 cortex-a72 cortex-a76 neoverse-n1; do
    schedule arm64_loop aarch64 "$cpu"
done
for cpu in cortex-a57 cortex-a72; do
    schedule arm32_loop armv8a "$cpu"
done
