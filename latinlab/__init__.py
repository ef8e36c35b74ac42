"""Word embeddings for Latin. `__init__.pyi` lists the public names; each is imported on first use."""

import sys
from types import ModuleType

import lazy_loader

__version__ = "0.3.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the folder uses/ would otherwise put it in the place of the function `uses`."""
        if not (name == "uses" and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
