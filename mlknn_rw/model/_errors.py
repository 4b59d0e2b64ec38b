"""The errors of training, saving and opening a model."""


class ModelError(ValueError):
    """A model cannot be saved or opened, or a file is in the way. The message is one line."""


class FitError(RuntimeError):
    """A method failed while it was being fitted. The message is one line."""
