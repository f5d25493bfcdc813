"""Which PDFs a game has."""

from collections.abc import Collection

from builder.model.game import Game
from builder.publish.book import book_orders
from builder.publish.cards import card_orders
from builder.publish.pdf.jobs import Loose, Order
from builder.publish.sheets import sheet_orders
from builder.views.view import View


def orders_for(game: Game, parts: Collection[str]) -> list[Order]:
    """The book comes first, as it takes longest."""
    orders = book_orders(game) if "book" in parts else []
    orders += card_orders(View(game, Loose())) if "cards" in parts else []
    return orders + (sheet_orders(View(game, Loose())) if "sheets" in parts else [])
