"""The base of every settings model."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from app.models.errors import InputError


class Settings(BaseModel):
    """Frozen, and strict about misspelt keys and NaN: either could hide a missing safety limit."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def changed(self, **changes: object) -> Self:
        """A copy with some fields replaced. Unlike pydantic's own copy, it is checked."""
        try:
            return type(self)(**{**dict(self), **changes})
        except ValidationError as error:
            raise InputError(first_problem(error)) from None


def first_problem(error: ValidationError) -> str:
    """Names the field but never its value, which may be a password."""
    problem = error.errors()[0]
    field = ".".join(map(str, problem["loc"]))
    return f"{field}: {problem['msg']}" if field else problem["msg"]
