"""Runs real C# mods on the virtual peers. It needs the `dotnet` extra and the .NET SDK."""

from harness.dotnet.coverage import CoverageItem, CoverageReport, CoverageWarning, coverage_report
from harness.dotnet.mod import load_csharp_mod, require_dotnet
from harness.dotnet.sdk import DotnetMissing

__all__ = [
    "CoverageItem",
    "CoverageReport",
    "CoverageWarning",
    "DotnetMissing",
    "coverage_report",
    "load_csharp_mod",
    "require_dotnet",
]
