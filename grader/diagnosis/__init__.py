"""Names a mistake from how a hook answers the probes. It never looks at source text.

A wrong diagnosis is worse than none, so one is given only where no probe speaks against it.
"""
