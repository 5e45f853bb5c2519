"""A finished match's dice, in a form that anybody can check without the database."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from bot.dice.stream import commitment, face, keyed_hash
from bot.errors import Refusal
from bot.facts import Fact

LARGEST_RECEIPT_BYTES = 1024 * 1024

Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Phrase = Annotated[str, Field(pattern="^[^\n]*$")]
Sides = Annotated[int, Field(ge=1, le=1000)]


@dataclass(frozen=True)
class Receipt:
    format: Literal[1]
    game: str
    match: int
    commitment: Digest
    seed: Digest
    luck: tuple[Phrase, ...]
    dice: tuple[tuple[Sides, int], ...]  # sides and face, in the order rolled
    seal: Digest

    @classmethod
    def sealed(
        cls, game: str, match: int, seed: str, luck: tuple[str, ...], dice: list[tuple[int, int]]
    ) -> "Receipt":
        receipt = cls(1, game, match, commitment(seed), seed, luck, tuple(dice), seal="")
        return replace(receipt, seal=receipt._true_seal())

    @classmethod
    def from_json(cls, text: str) -> "Receipt":
        try:
            return TypeAdapter(cls).validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            where, problem = first["loc"], first["msg"]
            if not where:
                raise Refusal("not_a_receipt", problem=problem) from None
            raise Refusal("bad_receipt_field", field=where[0], problem=problem) from None

    def to_json(self) -> str:
        fields = asdict(self).items()
        lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields)
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def fault(self) -> Fact | None:
        """What is wrong with this receipt, if anything."""
        if commitment(self.seed) != self.commitment:
            return Fact("wrong_seed")
        for index, (sides, shown) in enumerate(self.dice):
            true_face = face(self.seed, self.luck, index, sides)
            if shown != true_face:
                return Fact("wrong_die", number=index + 1, shown=shown, true_face=true_face)
        if self.seal != self._true_seal():
            return Fact("wrong_seal")
        return None

    def _true_seal(self) -> str:
        # Two dice can match a wrong phrase by chance, so the dice alone cannot vouch for it.
        dice = " ".join(f"{sides}:{shown}" for sides, shown in self.dice)
        return keyed_hash(self.seed, "seal", self.game, str(self.match), dice, *self.luck).hex()
