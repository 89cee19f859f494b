"""The engines' names, apart from the engines so that the command line starts quickly."""

from enum import StrEnum


class EngineName(StrEnum):
    AUTO = "auto"
    TRANSFER = "transfer"
    DIRECT = "direct"
    INTERLINGUA = "interlingua"
    EXAMPLE = "example"
    STATISTICAL = "statistical"
