"""Combat, as the core sees it."""

from builder.systems.combat.balancer import CombatBalancer
from builder.systems.combat.presenter import CombatPresenter
from builder.systems.combat.reader import CombatReader
from builder.systems.interface import System

SYSTEM = System(reader=CombatReader(), presenter=CombatPresenter(), balancer=CombatBalancer())
