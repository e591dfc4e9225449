# shellcheck shell=bash
# Builds the static program for one target. The caller sets $target, $triplet, $family and $cpu_flags.
: "${top:?}" "${work:?}" "${sources:?}"

# Built in, for a board that has no entry of its own. ui/screen.c maps any other name to the likest of these.
TERMINALS=ansi,linux,putty,screen,screen-256color,tmux,tmux-256color,vt100,vt102,vt220,xterm,xterm-256color
TERMINFO_FOLDERS=/etc/terminfo:/lib/terminfo:/usr/share/terminfo:/usr/lib/terminfo
COMMON_FLAGS="-pipe -ffunction-sections -fdata-sections -ffile-prefix-map=$top/= -ffile-prefix-map=$work/="
curses=$work/curses

parallel_make() {
    quietly make -s -j "$(nproc)" "$@"
}

# Writes ./cc, a compiler that sees only ./root and links static programs, position-independent by default.
# A change to it starts the target afresh, in the current folder.
write_compiler() {
    local specs compiler
    specs=$(sed "s,@ROOT@,$PWD/root,g" "$top/packaging/release/musl.specs")
    compiler="#!/bin/sh
exec ${triplet:?}-gcc -specs=$PWD/musl.specs ${cpu_flags?} $COMMON_FLAGS -fstack-protector-strong \"\$@\""
    [[ $compiler$specs != "$(cat cc 2>/dev/null)$(cat musl.specs 2>/dev/null)" ]] || return 0
    find . -mindepth 1 -delete
    printf '%s\n\n' "$specs" >musl.specs
    echo "$compiler" >cc
    chmod +x cc
}

build_musl() {
    local kernel_headers=/usr/$triplet/include
    if [[ ! -f musl/config.mak ]]; then
        mkdir -p musl root/include
        (cd musl && quietly "$sources/musl/configure" --target="$triplet" --prefix="$OLDPWD/root" --disable-shared \
            --disable-wrapper CC="$triplet-gcc $cpu_flags" CFLAGS="$COMMON_FLAGS -fPIE")
        [[ -d $kernel_headers/linux ]] || kernel_headers=/usr/include
        ln -sf "$kernel_headers"/{linux,asm-generic} root/include
        [[ -d $kernel_headers/asm ]] || kernel_headers=/usr/include/$triplet
        ln -sf "$kernel_headers/asm" root/include
    fi
    parallel_make -C musl install
}

# Once for all targets: with these options, nothing that it finds depends on the processor.
configure_curses() {
    local cc=$PWD/cc
    [[ ! -f $curses/configured ]] || return 0
    rm -rf "$curses"
    mkdir "$curses"
    (cd "$curses" && quietly "$sources/ncurses/configure" --build="$(gcc -dumpmachine)" --host="${triplet/gnu/musl}" \
        CC="$cc" CFLAGS=-O0 CPPFLAGS=-D_GNU_SOURCE --with-build-cc=gcc --prefix=/usr --enable-widec --enable-const \
        --without-{ada,cxx,cxx-binding,debug,dlsym,gpm,manpages,pkg-config,progs,tests} \
        --disable-{db-install,root-environ} --with-fallbacks="$TERMINALS" \
        --with-terminfo-dirs="$TERMINFO_FOLDERS" --with-default-terminfo-dir=/etc/terminfo)
    parallel_make -C "$curses/include"
    parallel_make -C "$curses/ncurses" sources
    touch "$curses/configured"
}

print_cross_file() {
    cat <<END
[binaries]
c = '$PWD/cc'
ar = '$triplet-ar'
strip = '$triplet-strip'
pkgconfig = 'pkg-config'

[properties]
needs_exe_wrapper = true
pkg_config_libdir = '$PWD/root/lib/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = '${family:?}'
cpu = '${target:?}'
endian = 'little'
END
}

build_soaktop() {
    local link_flags=''
    # The kernel of a Pi 5 has 16 KiB pages, and ld would align a 32-bit program to 4 KiB.
    [[ $family != arm ]] || link_flags=-Wl,-z,max-page-size=65536
    # For RISC-V, ld 2.40 leaves relocations in a static PIE that only a dynamic linker would apply.
    [[ $family != riscv64 ]] || link_flags=-no-pie
    if [[ ! -f soaktop/build.ninja ]]; then
        print_cross_file >cross.ini
        quietly meson setup soaktop "$top" --cross-file cross.ini --prefix=/usr -Ddebug=false -Db_staticpic=false \
            -Dc_args=-Werror=implicit-function-declaration -Dtests=disabled -Dman=enabled \
            -Dc_link_args="$link_flags" -Dzsh_completions=vendor-completions
    fi
    # meson does not know of musl, which the compiler adds.
    [[ ! -f soaktop/soaktop || -z $(find root/lib -name '*.a' -newer soaktop/soaktop) ]] || rm soaktop/soaktop
    quietly ninja --quiet -C soaktop -j "$(nproc)"
    rm -rf installed
    quietly meson install -C soaktop --no-rebuild --destdir "$PWD/installed"
    "$triplet-strip" --remove-section=.comment installed/usr/bin/soaktop
}

# Leaves all that `meson install` would in ./installed.
build_static() {
    write_compiler
    build_musl
    configure_curses
    parallel_make -f "$top/packaging/release/libraries.mk" CC="$PWD/cc" AR="$triplet-ar" SOURCES="$sources" \
        CURSES="$curses"
    build_soaktop
}
