# Debian's Chromium, for the tests of the HTML report. Sourced by .ci/run.
if ! command -v chromium >/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium >/dev/null
fi
export ZDOLAB_REQUIRE_CHROMIUM=1
