import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.dialogue import Dice, Wish
from generators.language.benefits import BENEFITS
from generators.language.categories import everyday_category
from generators.language.keywords import wish_keywords
from generators.language.paraphrase import paraphrase
from generators.language.prose import claims


def wordings(function, text):
    return {function(text, Dice(str(seed), "")) for seed in range(30)}


@pytest.mark.parametrize(
    ("wish", "pattern"),
    [
        ("5% Spandex, 95% Cotton", r"(mainly|largely|in) cotton.*(hint|bit) of (lycra|elastane|stretch fiber|spandex)"),
        ("Solids: 80% Cotton, 20% Nylon; Heathers: 100% Wool", r"^(?!.*wool).*cotton"),
        ("100% Faux Leather", "faux leather"),
        ('Heel measures approximately 2.75"', "(three|3) inches"),
        ("Package Dimensions: 4 x 11.2 x 1 inches; 1.1 Pounds", "parcel .* (eleven|11) inches"),
        ("budget around $from 12.99", "starts at .* 13 (dollars|bucks)"),
        ("Is Discontinued By Manufacturer: No", "still|haven't stopped"),
        ("Department: Womens", "woman|ladies"),
        ("Waterproof: No", "a no for waterproof"),
        ("Triple Moon Pentagram Symbol", "moon pentagram"),
        ("Brews up to 12 cups with a programmable timer", "12 cups"),
        ("Soft-close hinges", "hinges"),
        ("Running time: 120 minutes", "120 minutes"),
        ("Wattage: 1200 W", "1200 w"),
        ("Not suitable for running, hiking or the gym", "^described as not"),
        ("No leather", "no leather|without leather"),
    ],
)
def test_a_paraphrase_keeps_the_facts(wish, pattern):
    assert all(re.search(pattern, words) for words in wordings(paraphrase, wish))


@given(st.sampled_from(sorted(BENEFITS)), st.sampled_from(["It is not {}", "Never {}.", "Made without any lace or {}"]))
def test_a_denied_benefit_is_never_claimed(benefit, denial):
    assert claims(benefit).benefits == (benefit,)
    assert not claims(denial.format(benefit)).benefits


@pytest.mark.parametrize(("text", "word"), [("Rust free hooks", "rust"), ("Faux suede trim", "suede")])
def test_what_a_product_lacks_or_imitates_is_no_claim(text, word):
    assert word not in str(claims(text))


@given(st.text(max_size=60))
def test_any_text_has_a_paraphrase_and_keywords(text):
    assert paraphrase(text, Dice("", "")) or not re.search("[a-zA-Z0-9]", text)
    assert len(wish_keywords(Wish(text), 3, Dice("", ""))) <= 3


@pytest.mark.parametrize(
    ("wish", "keywords"),
    [
        ("color: black", "black"),
        ("60% Cotton, 35% Nylon, 5% Spandex", "cotton nylon spandex"),
        ("Is Discontinued By Manufacturer: No", "not discontinued"),
        ("It is not suitable for diving", "not diving"),
    ],
)
def test_keywords_keep_the_meaning(wish, keywords):
    assert wish_keywords(Wish(wish), 3, Dice("", "")) == keywords.split()


@pytest.mark.parametrize(
    ("category", "pattern"),
    [
        ("Earrings Drop & Dangle", "earrings"),
        ("Men Pants", "(trousers|slacks) .*(man|guy|gents)"),
        ("Bracelets Link", "^a link bracelet$"),
        ("Kitchen & Dining Coffee Makers", "^a coffee maker$"),
        ("Aquariums Fish Tanks", "^a fish tank$"),
        ("Garden Water Pumps", "^a water pump$"),
        ("Cookware Pots & Pans", "^some pots or pans$"),
        ("Socks & Hosiery Ankle Socks", "^a pair of ankle socks$"),
        ("Coats & Jackets Denim Jacket", "^a denim jacket$"),
        ("New Arrivals Wetsuits", "^a wetsuit "),
        ("Sleep & Lounge Sleep Shirts", "^a sleep shirt$"),
        ("Running Trail Running", "off-road|hills"),
        ("Power Batteries", "^a power battery$"),
    ],
)
def test_a_category_is_named_as_people_do_whatever_the_goods(category, pattern):
    assert all(re.search(pattern, name) for name in wordings(everyday_category, category))
