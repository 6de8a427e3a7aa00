"""The `strong` bot as an `Advisor`."""

from rules.bots.advisor import Advisor, Suggestion
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.policy import best_choice, harmless_choice
from rules.bots.strong.spending import planned_builds
from rules.bots.strong.suggestions import suggestions
from rules.engine.views import View
from rules.frame.forms import Action


class StrongBot(Advisor):
    def choose(self, view: View) -> Action:
        return best_choice(Analysis(view, self.seed)).action

    def suggest(self, view: View) -> list[Suggestion]:
        return suggestions(Analysis(view, self.seed)) if view.legal else []

    def least_harm(self, view: View) -> Action:
        return harmless_choice(Analysis(view, self.seed)).action

    def plans(self, view: View) -> list[Action]:
        playing = view.you in view.in_game and not view.in_setup and not view.winner
        return planned_builds(Analysis(view, self.seed)) if playing else []
