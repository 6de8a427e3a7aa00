"""The `strong` bot as an `Advisor`."""

from collections.abc import Sequence

from rules.bots.advisor import NO_MARKET, Advisor, Market, Suggestion
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.market import market
from rules.bots.strong.offering import posts
from rules.bots.strong.policy import best_choice, harmless_choice
from rules.bots.strong.spending import planned_builds
from rules.bots.strong.suggestions import suggestions
from rules.engine.views import View
from rules.frame.forms import Action


class StrongBot(Advisor):
    def analysis(self, view: View) -> Analysis:
        """With all that the bot has been informed of."""
        return Analysis(view, self.seed, self.events, self.bots)

    def choose(self, view: View) -> Action:
        return best_choice(self.analysis(view)).action

    def suggest(self, view: View) -> list[Suggestion]:
        return suggestions(Analysis(view, self.seed, self.events)) if view.legal else []

    def least_harm(self, view: View) -> Action:
        return harmless_choice(Analysis(view, self.seed)).action

    def plans(self, view: View) -> list[Action]:
        return planned_builds(Analysis(view, self.seed)) if _is_playing(view) else []

    def posts(self, view: View, standing: Sequence[Action] = ()) -> list[Action]:
        return posts(self.analysis(view), standing) if _is_playing(view) else []

    def market(self, view: View) -> Market:
        return market(Analysis(view, self.seed, self.events)) if _is_playing(view) else NO_MARKET


def _is_playing(view: View) -> bool:
    return view.you in view.in_game and not view.in_setup and not view.winner
