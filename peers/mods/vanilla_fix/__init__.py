"""Vanilla Fix: small, independent repairs that need no patch, no message and no version check."""

from .mod import VanillaFix

__all__ = ["VanillaFix"]
