"""Each tool's arguments, and what to tell a caller who gets them wrong."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from docsindex.errors import InputError, quoted
from docsindex.origin import MAJOR_RELEASE
from docsindex.reference.compare import PREVIOUS

_MOST_COMPLAINTS = 5


def _whole_float(value: Any) -> Any:
    """JSON Schema counts 5.0 as an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _not_blank(value: str) -> str:
    if not value.strip():
        raise ValueError("blank")
    return value


def _release_text(value: Any) -> Any:
    """Models and command-line clients often send 8 for "8"."""
    return str(value) if type(value) is int and 0 < value < 1000 else value


Whole = BeforeValidator(_whole_float)
NotBlank = AfterValidator(_not_blank)
SectionName = Annotated[str, Field(max_length=2000)]
Offset = Annotated[
    int, Field(ge=0, le=10**9, description="0, or the last answer's next_offset."), Whole
]
Release = Annotated[
    str,
    Field(
        pattern=f"^({MAJOR_RELEASE})?$",
        description='A Proxmox VE major number such as "8", or "" for the default release.',
    ),
    BeforeValidator(_release_text),
]


class Arguments(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class ReleaseArguments(Arguments):
    release: Release = ""


class SearchArguments(ReleaseArguments):
    query: Annotated[str, Field(max_length=2000), NotBlank] = Field(
        description="In English: a question, an error message, keywords, a flag or a path.",
    )
    limit: Annotated[int, Field(ge=1, le=20), Whole] = Field(5, description="The most passages.")
    within: SectionName = Field("", description="Search only this section and all below it.")


class ReadArguments(ReleaseArguments):
    section_id: Annotated[SectionName, NotBlank] = Field(
        description="A section's id, number (10.2.4), #anchor or URL."
    )
    offset: Offset = 0
    max_chars: Annotated[int, Field(ge=200, le=20_000), Whole] = Field(
        8000, description="The longest page."
    )
    include_subsections: bool = Field(False, description="Also read all sections below it.")


class ListArguments(ReleaseArguments):
    parent: SectionName = Field("", description='The section to list below; "" for the chapters.')
    depth: Annotated[int, Field(ge=1, le=6), Whole] = Field(1, description="Levels to list.")
    offset: Offset = 0


class RefreshArguments(ReleaseArguments):
    force: bool = Field(False, description="Download even if checked just now, or unchanged.")


class LookupArguments(ReleaseArguments):
    name: Annotated[str, Field(max_length=500), NotBlank] = Field(
        description="Such as `qm set`, `qm set --memory`, `qm.conf balloon`, `net0` or `pvecm`."
    )
    offset: Offset = 0


class CheckArguments(ReleaseArguments):
    command: Annotated[str, Field(max_length=20_000), NotBlank] = Field(
        description="A command line or a short script, exactly as it would be typed."
    )


class CompareArguments(Arguments):
    from_release: Annotated[
        str, Field(pattern=f"^({MAJOR_RELEASE}|{PREVIOUS})$"), BeforeValidator(_release_text)
    ] = Field(
        description='A major number such as "8", or "previous": the copy before the last update.'
    )
    to_release: Release = ""
    within: SectionName = Field("", description="Only this section and all below it, with diffs.")
    offset: Offset = 0


A = TypeVar("A", bound=Arguments)


def input_schema(model: type[Arguments]) -> dict[str, Any]:
    schema = model.model_json_schema()
    properties = {
        # Patterns are left out: some clients compile them into grammars, and fail.
        name: {key: value for key, value in field.items() if key not in ("title", "pattern")}
        for name, field in sorted(
            schema["properties"].items(), key=lambda each: each[0] == "release"
        )
    }
    required = {"required": schema["required"]} if "required" in schema else {}
    return {"type": "object", "properties": properties, **required, "additionalProperties": False}


def parse_arguments(model: type[A], values: dict[str, Any]) -> A:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fields = input_schema(model)["properties"]
        complaints = [
            _complaint(str(each["loc"][0]), each["type"], fields, values)
            for each in error.errors()[:_MOST_COMPLAINTS]
        ]
        raise InputError(" ".join(complaints)) from None


def _complaint(name: str, kind: str, fields: dict[str, Any], values: dict[str, Any]) -> str:
    if name not in fields:
        known = f"The arguments are: {', '.join(fields)}." if fields else "This tool takes none."
        return f"Unknown argument {quoted(name)}. {known}"
    field, value = fields[name], values.get(name)
    if kind == "missing":
        fault = "is required"
    elif kind == "string_too_long":
        fault = f"is too long ({len(str(value))} characters)"
    elif isinstance(value, str):
        fault = f"cannot be {quoted(value, 40)}" if value.strip() else "cannot be blank"
    else:
        fault = "is out of range" if "_than" in kind else "has the wrong type"
    return f"{name} {fault}. Send {_wanted(field)}. {field['description']}"


def _wanted(field: dict[str, Any]) -> str:
    if field["type"] == "integer":
        return f"a whole number from {field['minimum']} to {field['maximum']}"
    if field["type"] == "boolean":
        return "true or false"
    return f"text of up to {field['maxLength']} characters" if "maxLength" in field else "text"
