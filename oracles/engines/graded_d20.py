"""A d20 roll graded by its margin, where a 1 or a threat starts a chain of re-rolls."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from .answers import number, plus
from .base import Engine, Result, parameter
from .dice import Dice, draw

MEANINGS = {
    "mythic-success": "The stuff of legend: a novice fells a fiend with one blow of a staff.",
    "outstanding-success": "A critical: you get all you wanted, and a lasting advantage too.",
    "superior-success": "Done with style: faster, quieter or better than you planned.",
    "complete-success": "You do what you set out to do.",
    "partial-success": "You only just manage it, in part or at a small cost.",
    "partial-failure": "A near miss: you fail, but keep a foothold or another try.",
    "complete-failure": "It does not work, and nothing worse comes of it.",
    "serious-failure": "You fail and lose something by it: time, ground or goodwill.",
    "miserable-failure": "A fumble: it backfires, and you or a friend pay for it.",
    "abysmal-failure": "A disaster that will be told for years, and that changes the story.",
}
# A grade is an index into these, worst first.
GRADES = tuple(reversed(MEANINGS))
# The least margin of each grade above the worst.
MARGINS = (-30, -25, -15, -1, 0, 1, 16, 26, 31)
FACES = range(1, 21)
DOWN, UP = -1, 1


@dataclass(frozen=True)
class GradedD20(Engine):
    slug = "graded-d20"
    name = "Graded d20"
    outcomes = {grade: grade.replace("-", " ").capitalize() for grade in MEANINGS}
    meanings = MEANINGS
    favourable = frozenset(grade for grade in GRADES if grade.endswith("success"))
    stat_parameter = "modifier"

    target: int = parameter("Target", low=-100, high=200, example=10)
    modifier: int = parameter("Modifier", default=0, low=-100, high=100)
    threat: int = parameter("Threat", default=20, low=2, high=20, hint="This or more rolls again.")

    def roll(self, dice: Dice) -> Result:
        die = draw(dice, 20)
        grade, direction = self._grade(die.face), self._direction(die.face)
        thrown, trail = [die], [GRADES[grade]]
        working = [
            f"{die.face}{plus(self.modifier)} against {number(self.target)} is a margin of "
            f"{number(self._margin(die.face))}: {self.label(GRADES[grade])}"
        ]
        while _has_room(grade, direction) and self._direction(die.face) == direction:
            die = draw(dice, 20, "re-roll")
            step = self._step(die.face, direction)
            grade += step
            thrown.append(die)
            trail.append(GRADES[grade])
            verdict = "succeeds" if self._succeeds(die.face) else "fails"
            change = {UP: "up to", 0: "still", DOWN: "down to"}[step]
            working.append(f"Rolled again, {die.face} {verdict}: {change} {self.label(GRADES[grade])}")
        return Result(GRADES[grade], tuple(thrown), working=tuple(working), trail=tuple(trail))

    def chances(self) -> dict[str, Fraction]:
        final = [Fraction(0)] * len(GRADES)
        for (grade, direction), faces in Counter((self._grade(f), self._direction(f)) for f in FACES).items():
            rerolls = Counter((self._step(f, direction), self._direction(f) == direction) for f in FACES)
            # A die that changes nothing and rolls again might as well not have been rolled.
            telling = len(FACES) - rerolls[0, True]
            chance = Fraction(faces, len(FACES))
            while _has_room(grade, direction):
                final[grade] += chance * rerolls[0, False] / telling
                grade += direction
                final[grade] += chance * rerolls[direction, False] / telling
                chance *= Fraction(rerolls[direction, True], telling)
            final[grade] += chance
        return dict(zip(reversed(GRADES), reversed(final), strict=True))

    def _margin(self, face: int) -> int:
        return face + self.modifier - self.target

    def _grade(self, face: int) -> int:
        return bisect_right(MARGINS, self._margin(face))

    def _direction(self, face: int) -> int:
        """The chain that this face starts or carries on, or 0 for neither."""
        return DOWN if face == 1 else UP if face >= self.threat else 0

    def _succeeds(self, reroll: int) -> bool:
        return reroll == 20 or (reroll != 1 and self._margin(reroll) >= 0)

    def _step(self, reroll: int, direction: int) -> int:
        return direction if self._succeeds(reroll) == (direction == UP) else 0


def _has_room(grade: int, direction: int) -> bool:
    return direction != 0 and 0 <= grade + direction < len(GRADES)
