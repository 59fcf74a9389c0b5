"""Runs untrusted code in a confined process.

The judge's side is `sandbox`, `pool`, `launcher` and `process`. The other side is `zygote`,
`confine`, `syscalls`, `imports` and `calls`. Both use `channel` and `protocol`.
"""
