"""What a model fills in when it reads a message about an event. Each value quotes its words."""

from typing import Literal

from pydantic import BaseModel, Field

from planner_cli.domain.brief import Diet


class Said(BaseModel):
    quote: str
    value: str


class Figure(BaseModel):
    quote: str
    number: float


class Price(Figure):
    currency: str | None = Field(None, description="ISO 4217, if the message names one")
    per_guest: bool = False


class SupplierPrice(Price):
    subject: str = Field(description="What it is for, in English: venue, catering, band")


class DietFigure(BaseModel):
    quote: str
    diet: Diet
    number: int | None = None


class Item(BaseModel):
    quote: str
    action: Literal["add", "move", "remove"]
    name: str = Field(description="To add, as the message has it; otherwise in English")
    time: str | None = Field(None, description="HH:MM")
    minutes: int | None = None


class EventForm(BaseModel):
    language: str = Field("en", description="ISO 639-1")
    occasion: Said | None = Field(None, description="The value is the nearest type")
    town: Said | None = Field(None, description="The value is its English name")
    date: Said | None = Field(None, description="The value is the same words in English")
    days: Figure | None = None
    start: Said | None = Field(None, description="The value is HH:MM")
    end: Said | None = Field(None, description="The value is HH:MM")
    setting: Said | None = Field(None, description="The value is indoor or outdoor")
    guests: Figure | None = None
    budget: Price | None = None
    venue: str | None = Field(None, description="A venue's own name, copied exactly")
    venue_number: Figure | None = Field(None, description="A position in the shortlist")
    diets: list[DietFigure] = []
    prices: list[SupplierPrice] = []
    programme: list[Item] = []
