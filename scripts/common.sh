# What the scripts share. Tools that Debian lacks go into target/tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools=$PWD/target/tools

# Installs the Debian packages that are missing.
need_debian() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Installs conda-forge's packages into $tools/NAME, unless that is there.
need_conda() {
    local folder=$tools/$1
    shift
    [ ! -d "$folder/bin" ] || return 0
    command -v micromamba >/dev/null || { echo "install micromamba, which fetches $*" >&2 && return 1; }
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" >/dev/null
}

# Sets $python to one of this version that has these packages.
need_python() {
    need_conda "python$1" "python=$1" pip
    python=$tools/python$1/bin/python
    shift
    "$python" -m pip install --quiet --root-user-action=ignore --disable-pip-version-check "$@"
}
