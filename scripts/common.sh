# shellcheck shell=sh
# What the scripts share. They set $top, the root of the checkout, before they source this.
# All messages go to stderr, since stdout belongs to the program.

build_packages='gcc libc6-dev meson ninja-build pkgconf scdoc libaio-dev libgpiod-dev libinih-dev
libjansson-dev libncurses-dev libpci-dev libusb-1.0-0-dev libyaml-dev zlib1g-dev'
build_dir=${SOAKTOP_BUILD_DIR:-${top:?}/build}

say() {
    printf '%s\n' "$*" >&2
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        say "There is no sudo here. As root, run: apt-get update && apt-get install$missing"
        exit 2
    fi
}

# install_packages 'NAME...': installs those that are missing, and those that a build needs.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. On Debian it would be: $build_packages $1"
        return
    fi
    installed=" $(dpkg-query -W -f '${db:Status-Status} ${Architecture} ${Package}\n' |
        sed -nE "s/^installed (all|$(dpkg --print-architecture)) //p" | tr '\n' ' ')"
    missing=
    for package in $build_packages $1; do
        case $installed in
        *" $package "*) ;;
        *) missing="$missing $package" ;;
        esac
    done
    [ -n "$missing" ] || return 0
    say "Installing the missing packages:$missing"
    # One broken source must not stop an install that the others can serve.
    as_root apt-get -qq update </dev/null >&2 || say "apt-get update failed; trying the lists that are here."
    # shellcheck disable=SC2086 # a word for each package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends $missing </dev/null >&2
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    output=$("$@" 2>&1 </dev/null) || {
        say "$output"
        return 1
    }
}

# configure [MESON OPTION...]
configure() {
    if [ ! -f "$build_dir/build.ninja" ]; then
        say "Building soaktop in $build_dir"
        quietly meson setup "$@" "$build_dir" "$top"
    elif [ $# -gt 0 ]; then
        quietly meson setup --reconfigure "$@" "$build_dir" "$top"
    fi
}

# compile TARGET: with a line of progress on a terminal, as a first build on a small board takes minutes.
compile() {
    if [ -t 2 ] && ! ninja -C "$build_dir" -n "$1" 2>/dev/null | grep -q 'no work to do'; then
        ninja -C "$build_dir" "$1" </dev/null >&2
    else
        quietly ninja -C "$build_dir" "$1"
    fi
}
