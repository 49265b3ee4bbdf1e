"""Failures that a user can act on. Each message names the cause and, where it can, the cure."""


class PickDeskError(Exception):
    """Its message is fit to show as it is: one line, already translated."""


class InputError(PickDeskError):
    """A file or a typed value cannot be used."""


class DeviceError(PickDeskError):
    """A device is absent, silent or has refused a command."""


class RefusedError(PickDeskError):
    """A motion or a result failed a safety or quality check."""


class StoreError(PickDeskError):
    """The workspace cannot be opened or written."""
