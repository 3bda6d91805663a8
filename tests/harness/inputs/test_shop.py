import csv
import io
import json
from decimal import Decimal

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.inputs.catalog import load_catalog
from harness.inputs.shop.cells import entries
from harness.inputs.shop.item import Item
from harness.inputs.shop.kinds import derived_categories
from harness.inputs.shop.numbers import Prices, count
from protocol.card import NO_CATEGORY
from protocol.errors import BadInput
from tests.support import read_lines, shared

PLAIN = "id,title,price,brand\n007,Café Shirt,49.90,Müller\n4006381333931,Wool Coat,1299.00,Nord\n"
SHOPIFY = """\
Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Variant SKU,Variant Price,Status
tee,Box Tee,"<style>p {color: red}</style><p>Soft &amp; light.</p><ul><li>Boxy <b>cut</b></li></ul>",Nord,Tees,\
"Sale, organic",TRUE,Color,Sand,'001,25.00,active
tee,,,,,,,,Moss,002,22.00,
tee,,,,,,,,,,,
cap,Cap,,Nord,Hats,,TRUE,Title,Default Title,003,9.00,draft
"""
MERCHANT = """\
g:id\tg:item_group_id\ttitle\tprice\tgoogle_product_category\tproduct_type\tcolor\tproduct_highlight\tproduct_highlight
J-S\tJ\t"Boyfriend" Jeans S\t59.00 EUR\t204\tWomen > Jeans\tIndigo\tHigh rise\tRaw hem
J-M\tJ\t"Boyfriend" Jeans M\t59.00 EUR\t204\tWomen > Jeans\tEcru\tHigh rise\tRaw hem
K\t\tBelt\t15.00 EUR\t169\t\t\t\t
"""


def rows_of(catalog):
    return {row["parent_asin"]: row for row in read_lines(catalog.path)}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffID;TITLE;PRICE;BRAND\r\n007;Café Shirt;49,90 €;Müller\r\n4006381333931;Wool Coat;1.299,00 €;Nord\r\n",
        "sep=,\nSpring range,,,\n,,,\n" + PLAIN + ",,,\nTotal,,1348.90,\nExported in May\n",
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " | "),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("007", '="007"').replace("é", "e\u0301"),
        "," + PLAIN.replace("\n", ",\n,"),
        PLAIN + PLAIN,
        PLAIN.replace("id,title,price,brand", 'Product ID,Name,"Price\n(USD)",Vendor'),
    ],
    ids=range(9),
)
def test_a_sheet_reads_the_same_however_it_was_saved(load, text):
    catalog = load(text)
    facts = [(listing.id, listing.title, listing.price, listing.store) for listing in catalog.listings.values()]
    assert facts == [("007", "Café Shirt", 49.9, "Müller"), ("4006381333931", "Wool Coat", 1299.0, "Nord")]
    assert catalog.digest == load(PLAIN).digest


def test_shopify_variants_join_their_product(load):
    catalog = load(SHOPIFY)
    tee = rows_of(catalog)["tee"]
    assert tee["features"] == ["Boxy cut", "organic", "Color: Sand, Moss", "Soft & light"]
    assert (tee["description"], tee["price"], tee["categories"]) == (["Soft & light.", "Boxy cut"], 22, ["Tees"])
    assert catalog.aliases == {"001": "tee", "002": "tee", "003": "cap"}
    assert [listing.published for listing in catalog.listings.values()] == [True, False]
    assert rows_of(catalog)["cap"]["details"] == {}


def test_merchant_items_join_their_group(load):
    catalog = load(MERCHANT, "feed.txt")
    jeans, belt = rows_of(catalog).values()
    assert (jeans["title"], jeans["features"]) == ('"Boyfriend" Jeans S', ["High rise", "Raw hem"])
    assert (jeans["categories"], jeans["details"]) == (["Women", "Jeans"], {"Color": "Indigo, Ecru"})
    assert (belt["parent_asin"], belt["categories"]) == ("K", ["Belts"])
    assert catalog.aliases == {"J-S": "J", "J-M": "J"}
    assert "not converted from EUR" in " ".join(catalog.notes)


def test_nested_json_from_a_shop(load):
    variants = [{"sku": "T-1", "price": "30.00"}, {"sku": "T-2", "price": "20.00"}]
    row = {"id": 7, "title": "Tee", "variants": variants, "options": [{"name": "Fit", "values": ["Slim", "Loose"]}]}
    catalog = load(json.dumps({"products": [row, {"id": 8.0, "title": "Cap", "vendor": "Nord"}]}), "shop.json")
    assert catalog.listings["7"].card.hard == ("Fit: Slim, Loose", "budget around $20.0")
    assert (catalog.aliases, catalog.listings["8"].store) == ({"T-1": "7", "T-2": "7"}, "Nord")


@pytest.mark.parametrize(
    "cell", ["boxy, raw hem", "boxy | raw hem", "['boxy' 'raw hem']", '["boxy", "raw hem"]', '{boxy,"raw hem"}']
)
def test_a_list_in_a_cell(cell):
    assert entries(cell, "|,") == ["boxy", "raw hem"]


def test_a_sku_that_several_products_share_counts_as_none(load):
    catalog = load("id,title,sku\nA,Hat,X\nB,Cap,X\nC,Bag,A\n")
    assert catalog.aliases == {}
    assert "such as X" in " ".join(catalog.notes)


def test_map_names_the_other_columns_and_notes_tell_the_rest(load):
    text = "Liste\nNr;Bezeichnung;Preis;Lager\n1;Hut;9,50;3\n2;Hut;9,50;4\n"
    catalog = load(text, parent_asin="nr", title="Bezeichnung", price="Preis")
    assert catalog.listings["1"].price == 9.5
    assert catalog.notes[0] == "Mapped: id=Nr, title=Bezeichnung, price=Preis."
    assert catalog.notes[1].startswith("Missing: features, description, categories") and "Lager" in catalog.notes[1]
    assert catalog.notes[-1].endswith("2 of 2.")
    with pytest.raises(BadInput, match=r"line 2: no column .*\n.*--map id=COLUMN. The columns are Nr, Bezeichnung"):
        load(text)
    with pytest.raises(BadInput, match="Did you mean Preis"):
        load(text, id="Nr", price="Preiss")
    with pytest.raises(BadInput, match="Did you mean title"):
        load(text, titel="Bezeichnung")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("4.00638E+12,Cap,5,", "4.00638E+12 was rounded"),
        ('"4,00638E+12",Cap,5,', "4,00638E+12 was rounded"),
        ("B,Cap,1.234,", "1.234 could be 1234 or about 1.23"),
        ("B,Cap,1.234-2.000,", "could be 1234 or"),
        ("B,Cap,#DIV/0!,", "price is #DIV/0!"),
        ("B,Cap,-5,", "price is -5"),
        ("B,Cap,2 pack,", "price is '2 pack'"),
        ("B,Cap,1.2.3,", "price is 1.2.3"),
        ("B,Cap,5,maybe", "neither published nor unpublished"),
        ("B,Cap, red,5,true", "true has no column"),
        ('B,"Cap,5,\nC,Bag,6,', "quoted value is broken"),
        (",Cap,5,", "the id (id) is missing"),
        ("A,Cap,5,", "A is also on line 2"),
        ("B,Café,5,", "not UTF-8"),
    ],
)
def test_what_is_unclear_is_refused_with_line_and_value(load, row, said):
    with pytest.raises(BadInput, match=r"shop\.csv, line 4: ") as error:
        load(f'id,title,price,published\nA,"Sun\nHat",9.99,\n{row}\n'.encode("cp1252"))
    assert said in str(error.value)


def test_two_columns_for_one_field_need_a_choice(load):
    text = "id,title,Price (USD),Price (EUR)\nA,Hat,10,9\n"
    with pytest.raises(BadInput, match="could both be the price"):
        load(text)
    assert load(text, price="Price (EUR)").listings["A"].price == 9


def test_the_other_prices_settle_a_thousands_mark(load):
    catalog = load("id;title;price\nA;Coat;1.234\nB;Hat;19,99\nC;Cap;on request\n")
    assert [listing.price for listing in catalog.listings.values()] == [1234, 19.99, None]
    assert "1.234 (line 2) is read as thousands" in " ".join(catalog.notes)


@pytest.mark.parametrize(
    ("written", "price"),
    {"$1,299": 1299, "from 12.99": 12.99, "19,-": 19, "$10 - $20": 10, "0.125": 0.125, "Rs. 1,29,999.50": 129999.5,
     "4.99E+01": 49.9, "１９.９９": 19.99, "US $5.00": 5, ".99": 0.99, "1.234.567": 1234567}.items(),
)  # fmt: skip
def test_prices(written, price):
    prices = Prices()
    assert prices.read(written, 1) == price
    prices.settled("shop.csv")


@given(
    st.integers(0, 10**11),
    st.sampled_from([",.", ".,", " ,", "\xa0,", "'.", "_.", "_,"]),
    st.sampled_from(["{}", "${}", "{} €", "EUR {}", "{} USD", "CHF{}", "{} kr."]),
)
def test_any_price_and_count_reads_back(cents, marks, form):
    local = str.maketrans({",": marks[0].strip("_"), ".": marks[1]})
    assert Prices().read(form.format(f"{cents / 100:,.2f}".translate(local)), 1) == cents / 100
    assert count(f"{cents * 1000:,}".translate(local)) == cents * 1000


@pytest.mark.parametrize(
    ("title", "categories"),
    [
        ("Men's Dress Shirt with Bow Tie", ["Men", "Shirts"]),
        ("T-Shirt Dress, Cap Sleeve, for Women", ["Women", "Dresses"]),
        ("Leather Watch Band", ["Watch Bands"]),
        ("Garden Gnome", []),
    ],
)
def test_a_missing_category_comes_from_the_title(title, categories):
    assert derived_categories(Item("A", 1, title)) == categories


def test_raw_amazon_rows_get_what_they_lack_and_kit_rows_do_not(load):
    row = {"parent_asin": "A", "title": "Girls' Rain Boots", "features": [], "description": ["Lined. Easy grip."]}
    raw = load(json.dumps({**row, "main_category": "AMAZON FASHION", "images": []}), "raw.jsonl").listings["A"]
    kit = load(json.dumps(row), "kit.jsonl").listings["A"]
    assert (raw.category, raw.card.hard) == ("Girls Boots", ("Lined", "Easy grip"))
    assert (kit.category, kit.card.hard) == (NO_CATEGORY, ("Girls' Rain Boots",))


def test_kit_columns_in_parquet_and_csv_play_like_the_kit_file(load, tmp_path):
    full = {"title": "Hat", "features": ["Wide, soft brim", "It's light"], "categories": ["Men", "Hats"], "price": 9.5}
    bare = {"title": "Rain Boots", "features": [], "categories": [], "price": None}
    rows = [{"parent_asin": "1", **full, "details": {"Fit": "Snug"}}, {"parent_asin": "02", **bare, "details": {}}]
    expected = load(json.dumps(rows), "kit.json").listings
    pl.DataFrame(rows).with_columns(pl.col("price").cast(pl.Decimal(9, 2))).write_parquet(tmp_path / "k[1]'.parquet")
    assert load_catalog(tmp_path / "k[1]'.parquet").listings == expected
    sheet = io.StringIO()
    csv.writer(sheet).writerows([rows[0].keys(), *(row.values() for row in rows)])
    assert load(sheet.getvalue()).listings == expected


def test_parquet_errors_name_the_row(load, tmp_path):
    pl.DataFrame({"id": [1, None], "title": ["Hat", "Cap"], "price": [Decimal(5)] * 2}).write_parquet(tmp_path / "p")
    with pytest.raises(BadInput, match="row 2: the id"):
        load_catalog(tmp_path / "p")
    with pytest.raises(BadInput, match="cannot be read as Parquet"):
        load((tmp_path / "p").read_bytes()[:-20])


@pytest.mark.parametrize(
    ("name", "size"),
    {"amazon_fashion_raw.jsonl.gz": 1000, "livostyle.parquet": 2766, "livostyle_300.csv": 300,
     "shopify_apparel.csv": 20, "shopify_jewelry.csv": 20}.items(),
)  # fmt: skip
def test_real_catalogs_give_the_customer_something_to_say(name, size):
    listings = load_catalog(shared(f"samples/{name}")).listings.values()
    assert len(listings) == size
    assert sum(listing.category != NO_CATEGORY for listing in listings) >= 0.9 * size
    assert sum(len(set(listing.card.wishes)) > 1 for listing in listings) >= 0.98 * size
    assert len({(listing.category, listing.card) for listing in listings}) >= 0.95 * size
