from .campaign import STARTING_CHAOS, Campaign, Step
from .content import Content, Written
from .element import Element, Tie
from .table_link import TableLink

__all__ = ["STARTING_CHAOS", "Campaign", "Content", "Element", "Step", "TableLink", "Tie", "Written"]
