# shellcheck shell=bash
# Debian packages for tests/vm/run. Those for ARM are unpacked under $work, through an apt state of our own,
# so the machine gains no foreign architecture and no backports source.
: "${work:?}" "${SUITE:?}"

# The Debian mirror that this machine uses already.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# Sets `apt` to the directory of a private state for an architecture, in which nothing is installed.
prepare_apt() {
    local architecture=$1 mirror suite
    apt=$work/apt-$architecture
    rm -rf "$apt/cache"
    mkdir -p "$apt"/{cache/archives/partial,lists/partial,empty}
    [[ -n $(debian_mirror) ]] || as_root apt-get -qq update
    mirror=$(debian_mirror)
    for suite in "$SUITE" "$SUITE-backports"; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?no Debian mirror} $suite main"
    done >"$apt/sources.list"
    : >"$apt/status"
    cat >"$apt/config" <<END
#clear APT::Architectures;
#clear APT::Update;
APT::Architecture "$architecture";
APT::Architectures { "$architecture"; };
APT::Sandbox::User "$(id -un)";
Acquire::Retries "3";
Acquire::Languages "none";
Debug::NoLocking "true";
Dir::Cache "$apt/cache";
Dir::State "$apt";
Dir::State::status "$apt/status";
Dir::Etc::sourcelist "$apt/sources.list";
Dir::Etc::sourceparts "$apt/empty";
END
    apt-get -c "$apt/config" -qq update
}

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
    prepare_apt "$architecture"
    apt-get -c "$apt/config" -qq install --download-only --no-install-recommends "$@" >/dev/null
    unpack_downloads "$root"
    echo "$*" >"$root/unpacked"
}

# unpack_kernel DIRECTORY SUITE: Debian's arm64 kernel, and busybox.
unpack_kernel() {
    local root=$1 suite=$2 apt kernel
    [[ ! -f $root/unpacked ]] || return 0
    echo "== Fetching the kernel of $suite"
    prepare_apt arm64
    kernel=$(apt-cache -c "$apt/config" -t "$suite" depends linux-image-arm64 |
        awk '/Depends: linux-image/ { print $2 }')
    (cd "$apt/cache/archives" && apt-get -c "$apt/config" -qq download "$kernel" busybox-static)
    unpack_downloads "$root"
    depmod -b "$root" "${kernel#linux-image-}"
    echo "$kernel" >"$root/unpacked"
}
