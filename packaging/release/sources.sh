# shellcheck shell=bash
# The sources of the linked libraries: fetching them, their licences, and the archive that hands them on.
: "${top:?}" "${work:?}" "${version:?}"

# Debian's source packages. Those of Debian 13 carry fixes that the main archive of Debian 12 lacks.
LIBRARIES=(jansson/bookworm libaio/bookworm libgpiod/bookworm libinih/trixie libusb-1.0/bookworm libyaml/bookworm
    musl/trixie ncurses/bookworm pciutils/bookworm zlib/trixie)
sources=$work/sources

# The source archive brings the packages along, so a build from it uses exactly those.
packages=$top/library-sources
[[ -d $packages ]] || packages=$work/library-sources

fetch_packages() {
    local apt
    say '== Fetching the sources of the libraries'
    prepare_apt "$(dpkg --print-architecture)" deb-src bookworm trixie
    (cd "$apt/cache/archives" &&
        quietly apt-get -c "$apt/config" source --download-only --only-source "${LIBRARIES[@]}")
    rm -r "$apt/cache/archives/partial"
    mv "$apt/cache/archives" "$packages"
    rm -r "$apt"
}

unpack_sources() {
    local name
    [[ -d $packages ]] || fetch_packages
    mkdir -p "$sources"
    for name in "${LIBRARIES[@]%/*}"; do
        [[ ! -d $sources/$name ]] || continue
        rm -rf "$sources/unpacking"
        quietly dpkg-source --no-copy --extract "$packages/${name}_"*.dsc "$sources/unpacking"
        mv "$sources/unpacking" "$sources/$name"
    done
}

# A line of "NAME VERSION" for each library.
library_versions() {
    local name
    for name in "${LIBRARIES[@]%/*}"; do
        sed -E 's/ \((.*)\).*/ \1/; q' "$sources/$name/debian/changelog"
    done
}

# notice TITLE FILE...
notice() {
    printf '\n\n======== %s ========\n\n' "$1"
    cat "${@:2}"
}

print_notices() {
    local name release licence
    sed "s/@VERSION@/$version/g" "$top/packaging/release/notices.txt"
    notice "soaktop $version" "$top/LICENSE"
    while read -r name release; do
        notice "$name $release" "$sources/$name/debian/copyright"
    done < <(library_versions)
    for licence in GPL-2 LGPL-2.1; do
        notice "/usr/share/common-licenses/$licence" "/usr/share/common-licenses/$licence"
    done
}

own_files() {
    if [[ -e $top/.git ]]; then
        git -C "$top" ls-files -z
    else
        find "$top" \( -path "$top/build*" -o -path "$work" -o -path "$packages" \) -prune -o ! -type d -printf '%P\0'
    fi | LC_ALL=C sort -z
}

# The same files give the same bytes.
print_source_archive() {
    {
        printf '%s\0' "--directory=$top"
        own_files
        printf '%s\0' "--directory=${packages%/*}" library-sources
    } | xargs -0 -x -n 100000 tar --create --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
        --mtime="@$SOURCE_DATE_EPOCH" --transform="s,^,soaktop-$version/,S" | gzip -n
}
