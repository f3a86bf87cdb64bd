"""Lets ortools be loaded for the first time by a thread that outlives the main one."""

import threading
from importlib import import_module


def allow_late_start() -> None:
    """ortools loads pandas, and that loads the module of thread pools. It asks to be told when the
    main thread ends, and is refused if that has happened. By then there is nothing to tell it.
    """
    try:
        import_module("concurrent.futures.thread")
    except RuntimeError:
        hooks = vars(threading)
        register, hooks["_register_atexit"] = hooks["_register_atexit"], lambda function: None
        try:
            import_module("concurrent.futures.thread")
        finally:
            hooks["_register_atexit"] = register
