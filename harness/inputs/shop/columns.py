"""Which of a file's columns holds each field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from harness.inputs.refusal import Flaw, shown, suggestion

# The names by which the kit, Shopify, Google Merchant Center and most shops know each field, best first.
_KNOWN_NAMES = {
    "id": "parent_asin id product_id item_id handle url_handle asin sku variant_sku product_code item_number "
    "article_number product_number",
    "group": "item_group_id parent_sku",
    "sku": "skus variant_sku sku",
    "title": "title product_title name product_name item_name",
    "features": "features feature bullets bullet bullet_points bullet_point product_highlight highlights",
    "description": "description body_html body product_description long_description short_description",
    "price": "price variant_price price_min min_price regular_price unit_price list_price retail_price sale_price",
    "categories": "categories category_full_path category_path category product_category google_product_category "
    "google_shopping_google_product_category",
    "type": "product_type type custom_product_type",
    "details": "details product_detail attributes specifications",
    "tags": "tags keywords",
    "average_rating": "average_rating rating review_rating avg_rating stars",
    "rating_number": "rating_number review_count rating_count ratings_count reviews_count num_reviews "
    "number_of_reviews",
    "store": "store brand vendor brand_name manufacturer",
    "published": "published published_on_online_store is_published active is_active visible",
    "status": "status",
    "color": "color colour colors colours",
    "material": "material materials fabric",
    "size": "size sizes",
    "pattern": "pattern",
    "style": "style",
    "gender": "gender google_shopping_gender target_gender",
    "variants": "variants",
    "options": "options",
}
FIELDS = tuple(_KNOWN_NAMES)
ATTRIBUTES = ("color", "material", "pattern", "style", "size", "gender")

_KIT_FIELDS = ("id", "title", "features", "description", "price", "categories", "details")
_EXPECTED = (*_KIT_FIELDS, "average_rating", "rating_number", "store")
_MANY_COLUMNS = ("features", "details", "tags", "sku", *ATTRIBUTES)
_NAMES = {field: names.replace("_", "").split() for field, names in _KNOWN_NAMES.items()}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names} | {
    field.replace("_", ""): field for field in FIELDS
}
_DECORATION = re.compile(r"^g:|\([^()]*\)|\[[^\[\]]*\]|[ _](?:usd|eur|gbp|cad|aud|chf|inr|jpy)$")
_NUMBERED = re.compile(r"(?:(?<=feature)|(?<=bullet)|(?<=point)|(?<=highlight))\d+$")
_LISTED = 40


class Columns:
    """Raises `Flaw` where the id has no column, where two columns claim a field, and for a wrong `mapping`."""

    def __init__(self, names: list[str], mapping: Mapping[str, str]) -> None:
        self._names = names
        self._by_key: dict[str, list[str]] = {}
        for name in names:
            self._by_key.setdefault(_key(name), []).append(name)
        self.of = {_field(field): self._named(column) for field, column in mapping.items()}
        """The columns of each field that has any."""
        if "id" in self.of:
            self.of.setdefault("group", [])
        taken = {column for columns in self.of.values() for column in columns}
        for field in FIELDS:
            if field not in self.of:
                self.of[field] = self._known(field, taken)
        self.of = {field: self.of[field] for field in FIELDS if self.of[field]}
        self.options = [
            (self._by_key[f"option{n}name"][0], self._by_key[f"option{n}value"][0])
            for n in (1, 2, 3)
            if f"option{n}name" in self._by_key and f"option{n}value" in self._by_key
        ]
        """Shopify's pairs of columns: an option's name, and its value."""
        for needed in (["id"], ["title", "description", "features"]):
            if not any(field in self.of for field in needed):
                remedy = f"Name it with --map {needed[0]}=COLUMN. The columns are {_listed(names)}."
                raise Flaw(f"no column is known to hold the product's {needed[0]}", remedy)

    @property
    def used(self) -> list[str]:
        """The columns that are read, in the file's order."""
        used = {column for columns in (*self.of.values(), *self.options) for column in columns}
        return [name for name in self._names if name in used]

    @property
    def are_the_kits(self) -> bool:
        """Whether this is a kit catalog in another container, to which nothing may be added."""
        return {"parent_asin", "features", "categories", "details"} <= set(self._names) and not is_raw_amazon(
            self._names
        )

    @property
    def id_is_handle(self) -> bool:
        """Shopify repeats a product's handle on the rows of its variants and images."""
        return _key(self.of["id"][0]).endswith("handle")

    def notes(self) -> list[str]:
        """What was mapped and what is missing."""
        mapped = [f"{field}={'+'.join(map(shown, columns))}" for field, columns in self.of.items()]
        if self.options:
            mapped.append(f"options={'+'.join(shown(value) for _, value in self.options)}")
        notes = [f"Mapped: {', '.join(mapped)}."]
        present = {*self.of, *(["categories"] if "type" in self.of else [])}
        if self.options or present & {"variants", *ATTRIBUTES}:
            present.add("details")
        if missing := [field for field in _EXPECTED if field not in present]:
            used = set(self.used)
            unused = [name for name in self._names if name not in used]
            remedy = f" To use another column, pass --map FIELD=COLUMN. Unused: {_listed(unused, 8)}." if unused else ""
            notes.append(f"Missing: {', '.join(missing)}.{remedy}")
        return notes

    def _known(self, field: str, taken: set[str]) -> list[str]:
        for key in _NAMES[field]:
            columns = [column for column in self._by_key.get(key, ()) if field == "sku" or column not in taken]
            if len(columns) > 1 and field not in _MANY_COLUMNS:
                problem = f"columns {shown(columns[0])} and {shown(columns[1])} could both be the {field}"
                raise Flaw(problem, f"Choose with --map {field}=COLUMN, or remove one.")
            if columns:
                return [] if field == "sku" and columns == self.of["id"] else columns
        return []

    def _named(self, column: str) -> list[str]:
        if column in self._names:
            return [column]
        if not column:
            return []
        if len(alike := self._by_key.get(_key(column), [])) == 1:
            return alike
        remedy = f"{suggestion(column, self._names)}The columns are {_listed(self._names)}."
        raise Flaw(f"--map names the column {shown(column)}, which the file lacks", remedy)


def header_fitness(cells: Iterable[str], mapping: Mapping[str, str]) -> int:
    """How many fields these cells would name if they were the header: 0 without an id."""
    mapped = {_key(column): _field(field) for field, column in mapping.items() if column}
    keys = {_key(cell) for cell in cells if len(cell) < 200}
    fields = {mapped.get(key) or _FIELD_OF.get(key) for key in keys} - {None}
    return len(fields) if fields & {"id", "sku"} else 0


def is_kit_row(keys: list[str]) -> bool:
    """Whether a catalog whose first JSON object has these keys is in the kit's format."""
    titled_otherwise = "title" not in keys and any(_FIELD_OF.get(_key(key)) == "title" for key in keys)
    return "parent_asin" in keys and not is_raw_amazon(keys) and not titled_otherwise


def is_raw_amazon(names: list[str]) -> bool:
    """Amazon Reviews 2023 has the kit's fields and some more, which the kit dropped."""
    return "main_category" in names and not {"images", "videos", "bought_together"}.isdisjoint(names)


def _key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).strip().casefold()
    return _NUMBERED.sub("", re.sub(r"[\W_]+", "", _DECORATION.sub("", folded)))


def _field(name: str) -> str:
    if field := _FIELD_OF.get(_key(name)):
        return field
    remedy = f"{suggestion(name, FIELDS)}Write --map FIELD=COLUMN. The fields are {', '.join(FIELDS)}."
    raise Flaw(f"--map names the unknown field {shown(name)}", remedy)


def _listed(names: list[str], most: int = _LISTED) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(shown, names[:most])) + more
