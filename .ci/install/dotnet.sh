# The .NET SDK, for the tests of C# mods. Sourced by .ci/run.
if [ -z "${DOTNET_ROOT:-}" ]; then
  if [ ! -x .tools/dotnet/lib/dotnet/dotnet ]; then
    micromamba create --quiet --yes --prefix "$PWD/.tools/dotnet" --channel conda-forge 'dotnet-sdk=10' 'dotnet=10'
  fi
  export DOTNET_ROOT="$PWD/.tools/dotnet/lib/dotnet"
fi
export DOTNET_CLI_TELEMETRY_OPTOUT=1
export ZDOLAB_CACHE="$PWD/.tools/cache"
export ZDOLAB_REQUIRE_DOTNET=1
