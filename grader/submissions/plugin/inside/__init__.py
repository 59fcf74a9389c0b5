"""Runs inside the sandbox: loads a plugin and answers calls to its hooks.

Nothing here is trusted. The submission shares this process and can change any of it, which gains
it nothing: the judge takes only values from here, and judges them itself.
"""
