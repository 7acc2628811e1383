"""Makes one line declare a stage's Param, its keyword, its setter and its getter."""

from __future__ import annotations

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from pyspark.ml.param import Param, Params

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_):
        """Only type checkers act on it, and Python 3.10 lacks it."""
        return lambda cls: cls


_T = TypeVar("_T")
_S = TypeVar("_S", bound="Settings")


class Setting(Param[_T]):
    """A Param that takes its name from the attribute that holds it."""

    def __init__(self, convert: Callable[[Any], _T], doc: str) -> None:
        super().__init__(Params._dummy(), "", doc, convert)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

        def setter(stage: Settings, value: _T | None) -> Settings:
            return stage.setParams(**{name: value})

        def getter(stage: Settings) -> Any:
            return stage.getOrDefault(name) if stage.isDefined(name) else None

        for verb, method in (("set", setter), ("get", getter)):
            method.__name__ = f"{verb}{name[0].upper()}{name[1:]}"
            method.__doc__ = f"{verb.title()}s {name}: {self.doc}."
            setattr(owner, method.__name__, method)

    if TYPE_CHECKING:
        # From these, a type checker takes the types of the attribute and of the keyword.
        def __get__(self, stage: object, owner: object) -> Param[_T]: ...
        def __set__(self, stage: object, value: _T | None) -> None: ...


@dataclass_transform(kw_only_default=True, eq_default=False)
class Settings(Params):
    """A class whose constructor takes each Setting as a keyword, unless it says `init=False`."""

    __signature__: ClassVar[Signature]

    def __init_subclass__(cls, init: bool = True, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        names = [
            name
            for owner in cls.__mro__
            for name, member in vars(owner).items()
            if isinstance(member, Setting)
        ]
        cls.__signature__ = Signature(
            [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names if init]
        )

    if TYPE_CHECKING:
        # A type checker cannot see the accessors.
        def __getattr__(self, accessor: str) -> Callable[..., Any]: ...

    def setParams(self: _S, **settings: Any) -> _S:
        """Sets parameters by name. None leaves one unset."""
        for name, value in settings.items():
            param = self.getParam(name)
            if value is not None:
                self._set(**{name: value})
            elif self.isSet(param):
                self.clear(param)
                # Under Spark Connect, the call above does nothing.
                Params.clear(self, param)
        return self
