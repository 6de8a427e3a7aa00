"""The overview page. Importing this module registers all the dashboard's pages."""

from typing import Any

from flask import render_template

from service.moderation.lists.health import health
from service.moderation.lists.overview import work_list
from service.moderation.lists.trends import trends
from service.web.admin import audit, buttons, games, mail, people, reports  # noqa: F401 (each adds its routes)
from service.web.admin.action_texts import cause_in_words
from service.web.admin.blueprint import me, pages, this_page_with
from service.web.admin.plots import plot_of


@pages.context_processor
def _helpers() -> dict[str, Any]:
    return {"allowed": buttons, "cause_in_words": cause_in_words, "this_page_with": this_page_with}


@pages.get("", strict_slashes=False)
def overview() -> str:
    plots = [plot_of(trend) for trend in trends(me())]
    return render_template("web/admin/overview.html", work=work_list(me()), health=health(me()), plots=plots)
