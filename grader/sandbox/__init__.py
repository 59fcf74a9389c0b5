"""Runs untrusted code in a confined process.

The judge's side is `launcher`, `process` and `scratch`. The other side is `zygote`, `confine`,
`syscalls` and `imports`. Both use `channel`. `plugin` is what runs there to answer hook calls.
"""
