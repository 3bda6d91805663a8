"""A catalog's figures, beside those that entrants published for the kit's real catalog of 50,000 products."""

from collections import Counter

import numpy as np

from generators.listing import listing_of
from generators.sessions import draw_sessions
from protocol.attributes import wish_kind
from protocol.product import Product

PUBLISHED = {
    "categories": 1115,
    "categories with one product": 234,
    "median category": 8,
    "categories that hold half the catalog": 54,
    "largest category": 1354,
    "no features": 0.104,
    "no description": 0.478,
    "no details": 0.033,
    "no store": 0.006,
    "no price": 0.79,
    "prices that are strings": 117,
    "ratings, p25": 3,
    "ratings, p50": 12,
    "ratings, p75": 59,
    "ratings, p90": 260,
    "ratings, p99": 3332,
    "distinct wishes": 60670,
    "distinct wishes of one product": 0.91,
    "unique cards": 0.776,
    "wishes with a semicolon": 0.058,
    "feature wishes": 0.52,
    "material wishes": 0.28,
    "color wishes": 0.12,
    "style wishes": 0.05,
    "size wishes": 0.02,
    "candidates left, wishes told: 0": 181,
    "candidates left, wishes told: 1": 24,
    "candidates left, wishes told: 2": 1,
}


def figures(rows):
    """The keys of `PUBLISHED`, measured on these rows."""
    listings = [listing_of(Product.from_row(row)) for row in rows]
    return {**_categories(listings), **_fields(rows), **_wishes(listings), **_candidates(listings)}


def _categories(listings):
    sizes = np.sort(list(Counter(listing.category for listing in listings).values()))[::-1]
    return {
        "categories": len(sizes),
        "categories with one product": (sizes == 1).sum(),
        "median category": np.median(sizes),
        "categories that hold half the catalog": np.searchsorted(sizes.cumsum(), len(listings) / 2) + 1,
        "largest category": sizes[0],
    }


def _fields(rows):
    ratings = [row["rating_number"] for row in rows]
    fields = ("features", "description", "details", "store", "price")
    return {
        **{f"no {field}": np.mean([not row[field] for row in rows]) for field in fields},
        "prices that are strings": sum(isinstance(row["price"], str) for row in rows),
        **{f"ratings, p{p}": np.percentile(ratings, p).round() for p in (25, 50, 75, 90, 99)},
    }


def _wishes(listings):
    owners = Counter(wish for listing in listings for wish in set(listing.card.wishes))
    cards = Counter(listing.card for listing in listings)
    kinds = Counter()
    for wish, products in owners.items():
        kinds[wish_kind(wish)] += products
    return {
        "distinct wishes": len(owners),
        "distinct wishes of one product": np.mean([products == 1 for products in owners.values()]),
        "unique cards": sum(products == 1 for products in cards.values()) / len(listings),
        "wishes with a semicolon": sum(products for wish, products in owners.items() if "; " in wish) / owners.total(),
        **{f"{kind} wishes": kinds[kind] / kinds.total() for kind in ("feature", "material", "color", "style", "size")},
    }


def _candidates(listings):
    """The median number of products that share a popular target's category and first wishes, over 2,000 targets."""
    by_id = {listing.id: listing for listing in listings}
    targets = [by_id[session.target] for session in draw_sessions(listings, count=2_000)]
    found = {}
    for told in range(3):
        alike = Counter((listing.category, listing.card.wishes[:told]) for listing in listings)
        left = [alike[target.category, target.card.wishes[:told]] for target in targets]
        found[f"candidates left, wishes told: {told}"] = np.median(left)
    return found
