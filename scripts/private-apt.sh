# shellcheck shell=bash
# An apt state of our own under $work, so that the machine gains no foreign architecture and no source of packages.
: "${work:?}"

# The Debian mirror that this machine uses already.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# prepare_apt ARCHITECTURE TYPE SUITE...: TYPE is deb or deb-src.
# Sets `apt` to the directory of a state in which nothing is installed, for `apt-get -c "$apt/config"`.
prepare_apt() {
    local architecture=$1 type=$2 keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror suite
    shift 2
    apt=$work/apt-$architecture
    rm -rf "$apt/cache"
    mkdir -p "$apt"/{cache/archives/partial,lists/partial,empty}
    [[ -n $(debian_mirror) ]] || as_root apt-get -qq update
    mirror=$(debian_mirror)
    for suite; do
        echo "$type [signed-by=$keyring] ${mirror:?the sources of apt name no Debian mirror} $suite main"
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
