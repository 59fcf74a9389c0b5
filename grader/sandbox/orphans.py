"""Keep worker processes from outliving a command that is killed."""

import multiprocessing
import os
import threading


def die_with_parent() -> None:
    """Call it in a worker. Its zygote then ends the sandbox and clears the files."""
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
