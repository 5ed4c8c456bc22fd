"""The few lines that the window says, each for a while."""

from game.session.showing.picture import Message

MESSAGE_SECONDS = 5
ERROR_SECONDS = 20


class Messages:
    def __init__(self) -> None:
        self._left: dict[Message, float] = {}
        """The seconds that each has left."""

    @property
    def shown(self) -> tuple[Message, ...]:
        return tuple(self._left)

    def tell(self, text: str, error: bool = False) -> None:
        others = [(message, left) for message, left in self._left.items() if message.text != text]
        seconds = ERROR_SECONDS if error else MESSAGE_SECONDS + len(text) / 25
        self._left = dict([*others[-1:], (Message(text, error), seconds)])

    def tick(self, seconds: float) -> None:
        self._left = {message: left - seconds for message, left in self._left.items() if left >= seconds}

    def clear(self) -> None:
        self._left = {}

    def keep_only(self, errors: bool) -> None:
        self._left = {message: left for message, left in self._left.items() if message.error == errors}
