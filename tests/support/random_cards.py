"""Valid cards of every kind: mostly small, sometimes extreme, and always quick to work out."""

from bot.games.own.cards import LONGEST_CARD

WORDS = ("Crown", "Anchor", "👑", "Wyrm's Eye", "כתר", "W" * 16, "Ölkrug", "龍")
NAMES = ("Bones", "Sailor's Luck", "W" * 32, "🎲 Toss", "קוביות", "Über 7")
PAYS = ("1", "1.01", "1.5", "2", "2", "2.5", "3", "3 to 2", "6:5", "30", "10000")
PATTERNS = {
    "pair": 2,
    "three alike": 3,
    "two pair": 4,
    "four alike": 4,
    "full house": 5,
    "five alike": 5,
}


class _Dice:
    def __init__(self, chance, *, words=True, positive=False, small=False):
        self.chance = chance
        self.count, sides = chance.choice((1, 1, 2, 2, 3, 5)), chance.choice((2, 4, 6, 6, 6, 8, 12))
        if small:
            self.count, sides = min(self.count, 2), min(sides, 6)
        elif chance.random() < 0.2:
            self.count, sides = chance.choice(((10, 6), (10, 2), (1, 1000), (1, 25), (10, 1000)))
        self.faces, self.lines = [*range(1, sides + 1)], {"dice": f"{self.count}d{sides}"}
        style = chance.choice(("plain",) * 5 + ("words", "shifted", "repeated", "vast"))
        self.has_words = style == "words" and words and sides <= 12
        if self.has_words:
            different = chance.sample(WORDS, chance.randint(2, min(sides, len(WORDS))))
            self.faces = [different[side % len(different)] for side in range(sides)]
        elif style == "shifted" and sides <= 25 and not positive:
            self.faces = [face - sides // 2 for face in self.faces]
        elif style == "repeated" and 2 < sides <= 25:
            self.faces = [min(face, sides - 1) for face in self.faces]
        elif style == "vast" and sides <= 6 and not positive:
            self.faces = [-1_000_000, *self.faces[1:-1], 1_000_000]
        if self.faces != [*range(1, sides + 1)]:
            self.lines["faces"] = ", ".join(map(str, self.faces))

    def total(self):
        return sum(self.chance.choices(self.faces, k=self.count))

    def throw(self, *, patterns=True):
        """`patterns` are slow to count on large dice."""
        chance, ways = self.chance, []
        if not self.has_words:
            low, high = sorted((self.total(), self.total()))
            ways += [f"{low}", f"{low} to {high}", f"{high}+", "odd" if low % 2 else "even"]
        if patterns or self.has_words:
            ways.append(f"{chance.randint(1, self.count)} showing {chance.choice(self.faces)}")
            fitting = [name for name, needed in PATTERNS.items() if needed <= self.count]
            if "faces" not in self.lines and 3 <= self.count <= len(self.faces):
                fitting.append("run")
            ways += chance.sample(fitting, min(2, len(fitting)))
        picked = chance.sample(ways, min(len(ways), chance.choice((1, 1, 1, 2))))
        return " or ".join(sorted(picked, key=ways.index))  # `1 showing 5 or 6` is unclear


def _some(chance, **lines):
    return {key: chance.choice(values) for key, values in lines.items() if chance.random() < 0.4}


def _pot(chance):
    return _some(chance, tie=("roll again", "split"), rake=("0%", "5%", "25%"))


def _stakes(chance):
    return _some(chance, stakes=("1-50", "1-50", "5-5", "2-10", "1-10000000000"))


def _house(chance):
    dice = _Dice(chance)
    while dice.count * len(dice.faces) > 1000:
        dice = _Dice(chance)
    is_small = len(dice.faces) ** dice.count <= 216
    lines = dice.lines | _stakes(chance)
    if is_small and not dice.has_words and chance.random() < 0.3:
        lines["dealer"] = lines["dice"]

    def payouts(most):
        throws = [dice.throw(patterns=is_small) for _ in range(chance.randint(1, most))]
        if "dealer" in lines:
            throws[:2] = chance.sample(("higher", "level"), chance.randint(1, 2))
        first = f"{throws[0]} pays {chance.choice(PAYS[1:])}"
        return ", ".join([first, *(f"{each} pays {chance.choice(PAYS)}" for each in throws[1:])])

    style = chance.choice(("plain", "named", "named", "each face", "many"))
    if style == "each face" and len(dice.faces) <= 25 and dice.count <= 3:
        counts = range(1, dice.count + 1)
        return lines | {"bet each face": ", ".join(f"{n} showing pays {n + 1}" for n in counts)}
    if style == "many" and is_small and dice.count <= 2:
        return lines | {f"bet {'W' * 17} {place}": payouts(1) for place in range(1, 26)}
    if style == "plain" or not is_small:
        return lines | {"bet": payouts(chance.choice((1, 3, 20 if dice.count == 1 else 3)))}
    return lines | {f"bet {name}": payouts(3) for name in WORDS[: chance.randint(1, 6)]}


def _contest(chance):
    dice = _Dice(chance)
    lines = dice.lines | _pot(chance) | _some(chance, rounds=(1, 2, 3, 5, 20), rerolls=(0, 1, 2))
    winners = ["most rounds", "best hand"]
    if chance.random() < 0.3:
        scores = chance.choices((-1, 0, 1, 2, 5, 1_000_000), k=chance.choice((1, 3, 3, 20)))
        lines["points"] = ", ".join(f"{dice.throw()} = {score}" for score in scores)
        winners.pop()
    if "points" in lines or not dice.has_words:
        winners += ["highest total", "lowest total"]
    return lines | ({"winner": chance.choice(winners)} if chance.random() < 0.8 else {})


def _turn(chance, dice, starts):
    start = chance.choice(starts)
    opening = max(start * dice.count * min(dice.faces), 1)
    limit = min(opening + chance.randint(0, 3 * dice.count * max(dice.faces)), 1_000_000)
    lines = dice.lines | {"start": start, "limit": limit}
    if chance.random() < 0.3:
        face = chance.choice(dice.faces)
        lines["ace"] = f"{face} or {face + 10 if face < 1000 else 1}"
    return lines | ({"bust": dice.throw()} if chance.random() < 0.4 else {})


def _dare(chance):
    lines = _turn(chance, _Dice(chance, words=False), (1, 1, 2, 3, 10))
    if "bust" in lines and chance.random() < 0.5:
        del lines["limit"]
    return lines | _pot(chance) | _some(chance, rounds=(1, 2, 3, 20))


def _banked_dare(chance):
    lines = _turn(chance, _Dice(chance, words=False, positive=True, small=True), (1, 2))
    lines["limit"] = min(lines["limit"], 21)
    lines["dealer"] = f"stands on {chance.randint(1, lines['limit'])}"
    return lines | _stakes(chance) | _some(chance, pays=PAYS)


def _race(chance):
    dice = _Dice(chance)
    ends = {"wins": dice.throw(), "out": dice.throw()}
    if not dice.has_words:
        ends["goal"] = max(dice.total(), 1) * chance.choice((1, 3, 5, 100))
        ends["need"] = f"{dice.total()}{chance.choice(('', ' rising 1', ' rising 2'))}"
    lines = dict(chance.sample(sorted(ends.items()), chance.choice((1, 1, 2))))
    if "out" in lines or "need" in lines:
        lines |= _some(chance, lives=(1, 2, 3, 20))
    if dice.count == 1 and "faces" not in dice.lines and chance.random() < 0.6:
        lines["shrink"] = chance.choice(("own", "passed"))
    return dice.lines | lines | _pot(chance)


KINDS = (
    ("house", _house),
    ("contest", _contest),
    ("dare", _dare),
    ("dare", _banked_dare),
    ("race", _race),
)


def random_card(chance):
    kind, lines_of = chance.choice(KINDS)
    about = _some(
        chance, about=("An old game.", "*Bold* @everyone <#1> [a](https://b.c)", "W" * 400)
    )
    lines = {"name": chance.choice(NAMES), "kind": kind} | lines_of(chance) | about
    text = "\n".join(f"{key}: {value}" for key, value in lines.items())
    return text if len(text) <= LONGEST_CARD else random_card(chance)
