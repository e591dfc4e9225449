# shellcheck shell=bash
# Debian packages for tests/vm/run. Those for ARM are unpacked under $work.
: "${work:?}" "${SUITE:?}"
# shellcheck source=scripts/private-apt.sh
. "${top:?}/scripts/private-apt.sh"

# Unpacks what was downloaded into a new directory, with links that stay inside it.
unpack_downloads() {
    local root=$1 package link
    rm -rf "$root"
    mkdir -p "$root/usr/lib"
    ln -s usr/lib "$root/lib"
    for package in "$apt"/cache/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink --exclude=./usr/share/doc -C "$root"
    done
    while IFS= read -rd '' link; do
        ln -sfnr "$root$(readlink "$link")" "$link"
    done < <(find "$root" -type l -lname '/*' -print0)
    rm -rf "$apt/cache"
}

# unpack_with_dependencies DIRECTORY ARCHITECTURE PACKAGE...
unpack_with_dependencies() {
    local root=$1 architecture=$2 apt
    shift 2
    [[ $(cat "$root/unpacked" 2>/dev/null) != "$*" ]] || return 0
    prepare_apt "$architecture" deb "$SUITE" "$SUITE-backports"
    apt-get -c "$apt/config" -qq install --download-only --no-install-recommends "$@" >/dev/null
    unpack_downloads "$root"
    echo "$*" >"$root/unpacked"
}

# unpack_kernel DIRECTORY SUITE: Debian's arm64 kernel, and busybox.
unpack_kernel() {
    local root=$1 suite=$2 apt kernel
    [[ ! -f $root/unpacked ]] || return 0
    echo "== Fetching the kernel of $suite"
    prepare_apt arm64 deb "$SUITE" "$SUITE-backports"
    kernel=$(apt-cache -c "$apt/config" -t "$suite" depends linux-image-arm64 |
        awk '/Depends: linux-image/ { print $2 }')
    (cd "$apt/cache/archives" && apt-get -c "$apt/config" -qq download "$kernel" busybox-static)
    unpack_downloads "$root"
    depmod -b "$root" "${kernel#linux-image-}"
    echo "$kernel" >"$root/unpacked"
}
