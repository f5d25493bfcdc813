"""The rulebook."""

from builder.check.targets import Target
from builder.model.game import Game
from builder.publish.pdf.jobs import Job, Loose, Order, single, stylesheet
from builder.views.view import View


class Book(Loose):
    name = "book"

    def link(self, target: Target) -> str:
        return f"#{self.anchor(target)}"


def book_orders(game: Game) -> list[Order]:
    view = View(game, Book())
    return [single("rulebook.pdf", Job("pages", stylesheet(view, "book"), str(view.render("book/book.html"))))]
