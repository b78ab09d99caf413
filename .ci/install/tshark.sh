# Debian's tshark, for the tests of the Wireshark dissector. Sourced by .ci/run.
if ! command -v tshark >/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends tshark >/dev/null
fi
export ZDOLAB_REQUIRE_TSHARK=1
