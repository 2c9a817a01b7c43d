"""Kernels that run this interpreter, whichever `python3` kernel Jupyter would find first."""

from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager


class OwnKernelManager(KernelManager):
    """With no folders to search, Jupyter falls back on ipykernel and `sys.executable`."""

    def __init__(self, **options: Any) -> None:
        specs = KernelSpecManager(kernel_dirs=[])
        super().__init__(**options | {"kernel_name": "python3", "kernel_spec_manager": specs})
