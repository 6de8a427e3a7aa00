"""What a moderator has unpublished stays private: the upload, its copies, and the same scenario uploaded anew."""

import json

import rules
from rules.scenarios.reader import stored_scenario
from rules.state.message import Message
from service.base.database import db
from service.base.errors import Forbidden
from service.base.tokens import digest_of
from service.scenarios.models import Upload, Visibility, WithheldScenario


def withhold(upload: Upload) -> None:
    upload.visibility, upload.withheld = Visibility.PRIVATE, True
    if upload.source:
        db.session.merge(WithheldScenario(digest=_digest(stored_scenario(upload.source))))


def expect_not_withheld(upload: Upload) -> None:
    if upload.withheld:
        raise Forbidden(
            "scenario_withheld", Message("A moderator has made this scenario private, and it must stay so.")
        )
    if db.session.get(WithheldScenario, _digest(stored_scenario(upload.source))):
        raise Forbidden(
            "scenario_withheld",
            Message("A moderator has unpublished a scenario with this name, text and map, so it cannot be shared."),
        )


def _digest(scenario: rules.Scenario) -> str:
    """Of what the gallery shows, so that a new comment or other points make no new scenario."""
    words = f"{scenario.name} {scenario.about}".casefold().split()
    return digest_of(json.dumps([words, sorted(scenario.drawn.terrain.items())]))
