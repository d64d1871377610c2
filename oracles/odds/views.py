from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from oracles.engines import Engine, Expression, TooCostly
from oracles.forms import ParameterForm
from oracles.percent import percent

from . import charts, figures
from .forms import ExplorerForm


@dataclass
class Side:
    """One of the two things being compared. It has either rows or problems."""

    letter: str
    form: ParameterForm
    engine: Engine
    problems: list[str] = field(default_factory=list)
    rows: list[figures.Row] = field(default_factory=list)
    mean: float | None = None
    chart: charts.Chart | None = None

    @property
    def title(self) -> str:
        if isinstance(self.engine, Expression):
            return self.engine.expression if self.form.is_valid() else self.form.oracle.name
        step = self.engine.steps()[getattr(self.engine, self.engine.ladder)] if self.engine.ladder else ""
        return f"{self.form.oracle.name}: {step}" if step else self.form.oracle.name

    @property
    def summary(self) -> str:
        if self.mean is not None:
            return f"The mean is {self.mean:,.2f}.".replace("-", "−")
        chance = f"{figures.favourable_name(self.engine)}: {percent(self.engine.chance())}."
        return f"{chance if self.engine.favourable else ''} {figures.event_line(self.engine)}"

    @property
    def by_step(self) -> figures.Grid | None:
        return figures.by_step(self.engine) if self.engine.ladder else None


@require_safe
def explorer(request: HttpRequest) -> HttpResponse:
    form = ExplorerForm(request.GET.dict())
    chosen = {letter: form.parameters(letter) for letter in "ab"}
    chaos = form.cleaned_data.get("chaos", 5)
    sides = [_work_out(letter, parameters, chaos) for letter, parameters in chosen.items() if parameters]
    shown = [side for side in sides if side.rows]
    for side in shown:
        # Charts of one kind share a scale.
        alike = [other for other in shown if (other.mean is None) == (side.mean is None)]
        tallest = max(row.chance for other in alike for row in other.rows)
        side.chart = (charts.bars if side.mean is None else charts.columns)(side.rows, tallest)
    context = {
        "form": form,
        "pickers": [(form[letter], parameters) for letter, parameters in chosen.items()],
        "uses_chaos": any(figures.uses_chaos(side.engine) for side in sides),
        "sides": sides,
        "across_chaos": _across_chaos([side for side in shown if side.engine.favourable]),
    }
    return render(request, "oracles/odds.html", context)


def _work_out(letter: str, form: ParameterForm, chaos: int) -> Side:
    if not form.is_valid():
        problems = [f"{each.label}: {error}" for each in form for error in each.errors]
        return Side(letter, form, form.oracle.build(), problems + [str(e) for e in form.non_field_errors()])
    side = Side(letter, form, form.oracle.build(**form.cleaned_data, chaos=chaos))
    try:
        if side.engine.outcomes:
            side.rows = figures.outcome_rows(side.engine)
        else:
            side.rows, side.mean = figures.total_rows(side.engine.chances())
    except TooCostly as error:
        side.problems.append(f"{error} You can still roll it.")
    return side


def _across_chaos(sides: list[Side]) -> dict[str, object] | None:
    series = [figures.by_chaos(side.engine) for side in sides]
    if all(len(set(chances)) == 1 for chances in series):
        return None
    chart = charts.lines(series)
    rows = [(str(chaos), [percent(each[chaos - 1]) for each in series]) for chaos in figures.CHAOS_LEVELS]
    return {
        "of": " and ".join(dict.fromkeys(figures.favourable_name(side.engine) for side in sides)),
        "chart": chart,
        "lines": list(zip(sides, chart.lines, strict=True)),
        "grid": figures.Grid([side.title for side in sides], rows),
    }
