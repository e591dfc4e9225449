/* The burn kernels for ARMv7 (see burn_kernels.h), whose NEON has fp32 only. They are in assembly because
 * compilers refuse NEON intrinsics in a soft-float build. The object still claims only the baseline, so
 * that the linker adds nothing that an ARMv6 lacks.
 */
    .syntax unified
    .arch armv7-a
    .object_arch armv4t
    .fpu neon-vfpv4
    .eabi_attribute Tag_FP_arch, 0
    .eabi_attribute Tag_Advanced_SIMD_arch, 0
    .arm
    .text

/* r0: the ring, held in q0-q11. r1: the factors, in q12-q15. r2: the steps, a multiple of 8. */
    .macro kernel name, multiply_add
    .global \name
    .hidden \name
    .type \name, %function
    .p2align 4
\name:
    vpush {d8-d15}
    vldmia r1, {d24-d31}
    add r3, r0, #128
    vldmia r0, {d0-d15}
    vldmia r3, {d16-d23}
1:  subs r2, r2, #8
    .rept 8
    \multiply_add q0, q12, q1
    \multiply_add q1, q13, q2
    \multiply_add q2, q14, q3
    \multiply_add q3, q15, q4
    \multiply_add q4, q12, q5
    \multiply_add q5, q13, q6
    \multiply_add q6, q14, q7
    \multiply_add q7, q15, q8
    \multiply_add q8, q12, q9
    \multiply_add q9, q13, q10
    \multiply_add q10, q14, q11
    \multiply_add q11, q15, q0
    .endr
    bne 1b
    vstmia r0, {d0-d15}
    vstmia r3, {d16-d23}
    vpop {d8-d15}
    bx lr
    .size \name, . - \name
    .endm

    kernel burn_neon_fused, vfma.f32
    kernel burn_neon_unfused, vmla.f32

    .section .note.GNU-stack, "", %progbits
