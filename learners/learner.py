"""What every learner has: a name, parameters, and state that is plain data."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from sim.errors import InputError

Value = float | int | str


class Dial(Struct, frozen=True):
    """Marks a learner's field as a parameter, in `Annotated[float, Dial(...)]`.

    The field's type may add or consist of words: `int | Literal["all"]`.
    """

    title: str
    about: str
    low: float = 0
    high: float = 1
    symbol: str = ""
    also: str = ""
    """Another name that it answers to."""


class Parameter(Struct, frozen=True):
    """A dial as the command line and the sliders need it."""

    name: str
    dial: Dial
    default: Value
    number: Literal["whole", "real"] | None
    words: tuple[str, ...]

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.number == "whole" else "a number"
        span = [f"{kind} from {self.dial.low:g} to {self.dial.high:g}"] if self.number else []
        return " or ".join([*span, *self.words])

    def checked(self, value: Value) -> Value:
        """The value in its right type, from text or a number."""
        text = str(value).strip().lower()
        if text in self.words:
            return text
        try:
            number = float(text)
        except ValueError:
            number = float("nan")
        if self.dial.low <= number <= self.dial.high:
            if self.number == "real":
                return number
            if self.number == "whole" and number.is_integer():
                return int(number)
        raise InputError(f"{self.name} cannot be {value!r}. Give {self.allowed}.")


class Learner(Struct, kw_only=True, dict=True, tag_field="name"):
    """Fields are saved and rewound. A `cached_property` is not, so it must follow from them."""

    title: ClassVar[str]
    about: ClassVar[str]
    human: ClassVar[bool] = False
    """It stands for a player, who has to be at the keys."""
    frozen = False
    """No field, since only a copy is ever frozen, and that copy is never saved."""

    @property
    def label(self) -> str:
        """What this one is called on screen."""
        return self.title

    @property
    def remark(self) -> str:
        """A few words for beside its label, on something that the audience could not otherwise tell."""
        return ""

    @property
    def trouble(self) -> str:
        """What has gone wrong with its learning, and what to do about it."""
        return ""

    @property
    def in_force(self) -> dict[str, float]:
        """The number that a parameter comes to now, for those that can be set to a word."""
        return {}

    @property
    def holds_veto(self) -> bool:
        """It is a supervisor whose vetoes are a player's."""
        return False

    def veto(self) -> None:
        """The player's key, while it holds the veto for them."""

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return _parameters(cls)

    def tune(self, name: str, value: Value) -> None:
        """Set a parameter, before a run or in the middle of one."""
        parameters = self.parameters()
        name = next((one.name for one in parameters.values() if name and one.dial.also == name), name)
        if name not in parameters:
            known = f"It has {', '.join(parameters)}." if parameters else "It has none."
            raise InputError(f"{self.name()} has no parameter {name!r}. {known}")
        setattr(self, name, parameters[name].checked(value))

    def check(self) -> None:
        """It came from a file, which may be damaged. Refuses what its fields' types cannot."""
        for name, parameter in self.parameters().items():
            parameter.checked(getattr(self, name))
        for part in structs.astuple(self):
            if isinstance(part, Learner):
                part.check()

    def abandon(self) -> None:
        """The episode was cut short, as by an edit, so the next step does not follow from the last."""

    def freeze(self) -> None:
        """For a test: `follow` takes the place of `learn`, and ε is 0. Other exploring must heed `frozen`."""
        self.frozen = True
        vars(self)["learn"] = self.follow
        if "epsilon" in self.parameters():
            setattr(self, "epsilon", 0.0)  # noqa: B010
        for part in structs.astuple(self):
            if isinstance(part, Learner):
                part.freeze()

    def follow(self, lived: Any, /, *more: Any) -> None:
        """Given what `learn` would be. A learner that keeps track of an episode does that here."""


@cache
def _parameters(learner: type[Learner]) -> dict[str, Parameter]:
    defaults = {field.name: field.default for field in structs.fields(learner)}
    parameters = {}
    for name, hint in get_type_hints(learner, include_extras=True).items():
        if get_origin(hint) is Annotated and isinstance(dial := get_args(hint)[-1], Dial):
            kind = get_args(hint)[0]
            options = (kind,) if get_origin(kind) in (None, Literal) else get_args(kind)
            words = tuple(word for option in options for word in get_args(option))
            number: Literal["whole", "real"] | None
            number = "real" if float in options else "whole" if int in options else None
            parameters[name] = Parameter(name, dial, defaults[name], number, words)
    return parameters
