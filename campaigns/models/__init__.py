from .campaign import STARTING_CHAOS, Campaign, Step
from .content import Content, Written
from .element import Element, Tie
from .share import Level, Share
from .table_link import TableLink

__all__ = [
    "STARTING_CHAOS",
    "Campaign",
    "Content",
    "Element",
    "Level",
    "Share",
    "Step",
    "TableLink",
    "Tie",
    "Written",
]
