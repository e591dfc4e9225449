#!/bin/sh
# Prints how llvm-mca schedules the inner loops of the NEON burn and matrix kernels: cycles per turn, beside the
# fewest that the model's execution units allow. These are models' figures, and no measurement.
# Needs gcc-aarch64-linux-gnu and llvm. LLVM_MCA names another version: from 17 there is a Neoverse N1 model.
set -eu
loads=$(dirname "$0")/../../src/loads
mca=${LLVM_MCA:-llvm-mca}

# The first loop of FMAs in a file.
arm64_loop() {
    aarch64-linux-gnu-gcc -std=c11 -O2 -I"$loads/.." -S -o - "$loads/$1" |
        awk '/^\.L[0-9]+:/ { loop = "" } { loop = loop $0 "\n" } /bne/ && loop ~ /fmla/ { printf "%s", loop; exit }'
}

arm32_loop() {
    sed -n '/^1:/,/bne/{s/\\multiply_add/vfma.f32/; s/1:/turn:/; s/1b/turn/; p}' "$loads/burn_neon32.S"
}

# schedule NAME TRIPLE CPU, with the loop on standard input
schedule() {
    "$mca" -mtriple="$2" -mcpu="$3" -iterations=1000 2>&1 | awk -v name="$1 $2 $3" '
        /fmla|vfma/ && !counted { fmas++ }
        /^Resources:/ { counted = 1 }
        /^Total Cycles:/ { cycles = $3 / 1000 }
        /^Block RThroughput:/ { fewest = $3 }
        END {
            if (cycles) printf "%-27s %3d FMAs in %5.1f cycles, at best %5.1f\n", name, fmas, cycles, fewest
            else printf "%-27s no model\n", name
        }'
}

for load in burn matrix; do
    for cpu in cortex-a53 cortex-a72 cortex-a76 neoverse-n1; do
        arm64_loop "${load}_kernels.c" | schedule "$load" aarch64 "$cpu"
    done
done
for cpu in cortex-a57 cortex-a72; do
    arm32_loop | schedule burn armv8a "$cpu"
done
