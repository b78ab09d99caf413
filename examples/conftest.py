"""Only for this repository: skips the examples where .NET is absent. Your own tests need no conftest."""

from tests.dotnet.conftest import dotnet  # noqa: F401
