"""Widgets for a class, each made by one call: controls wired to the plots and tables."""

import lazy_loader

# The page opens a second sooner for not importing the widgets that train.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
