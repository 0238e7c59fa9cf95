"""`evaluate` modules, and the plain functions that they wrap.

`evaluate.load(path)` copies a module and the files that it imports directly as `from .name import ...`. Each module
therefore imports every file that it needs, even indirectly, and those files work without the rest of the package.
"""
