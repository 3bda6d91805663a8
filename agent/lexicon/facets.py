"""The values that each attribute can take, in the notation of `cues`. The styles of a line are rivals."""

FACETS = {
    "material": """
        cotton, polyester, nylon, leather, wool, spandex, silk, rayon, linen, denim, canvas, suede, cashmere, merino
        acrylic, fleece, velvet, velour, satin, chiffon, lace, mesh, modal, bamboo, hemp, flannel, corduroy, tweed
        tulle, terry, sherpa, fur, shearling, sheepskin, lambskin, cowhide, nubuck, neoprene, microfiber, lyocell
        tencel, alpaca, mohair, angora, twill, crepe, jacquard, poplin, chambray, ripstop, acetate, latex, vinyl, pvc
        rubber, silicone, plastic, resin, foam, eva, pu, polyurethane, polypropylene, polycarbonate, tpu, tpr, cork
        synthetic, textile, straw, raffia, jute, wicker, rattan, wood
        oak, walnut, pine, teak, glass, ceramic, porcelain
        metal, alloy, steel, stainless steel, titanium, tungsten, brass, copper, bronze, aluminum, iron, cast iron, zinc
        nickel, platinum, sterling silver, sterling, pewter, marble, granite, stoneware, cardboard, carbon fiber, enamel
        diamond, pearl, crystal, rhinestone, zirconia, cubic zirconia, opal, amethyst, sapphire, quartz, jade, onyx
    """,
    "color": """
        black, white, blue, red, pink, green, brown, gray, purple, yellow, orange, navy, beige, tan, khaki, cream, ivory
        burgundy, maroon, teal, turquoise, olive, gold, silver, rose gold, charcoal, lavender, lilac, violet, coral
        mint, mustard, magenta, fuchsia, crimson, scarlet, indigo, aqua, cyan, taupe, camel, peach, plum, mauve, blush
        emerald, lime, multicolor, neon, pastel, nude, wine red, sage, cobalt, apricot, champagne, rust
    """,
    "size": """
        xxs, xs, xl, xxl, xxxl, small, medium, large, petite, plus size, big and tall, oversized, one size, wide width
        narrow width, wide fit, narrow fit, king size, queen size, twin size, compact
    """,
    "style": """
        casual, formal, elegant, vintage, retro, bohemian, sporty, minimalist, modern, preppy, gothic, western, sexy
        slim, skinny, relaxed, baggy, fitted, bodycon, flowy, tight, loose, bootcut, flare, wide leg, straight leg
        maxi, midi, mini, cropped, knee length, floor length
        floral, striped, plaid, polka dot, paisley, leopard, camo, camouflage, graphic, tie dye, printed, plain
        long sleeve, short sleeve, sleeveless, strapless
        v neck, crew neck, scoop neck, turtleneck, halter
        high waist, low rise, mid rise, high rise
        pointed toe, round toe, open toe, closed toe
        platform, wedge, high heel, low heel, block heel
        pleated, ruffle, embroidered, sequin, glitter, distressed, ripped, quilted, ribbed, fringe, logo
        shiny, matte, sheer, flashy
    """,
    "use_case": """
        running, hiking, walking, gym, workout, yoga, training, cycling, swimming, skiing, camping, fishing, hunting
        golf, tennis, soccer, basketball, baseball, football, volleyball, climbing, dance, travel, commuting, office
        school, wedding, party, prom, cocktail, beach, pool, vacation, winter, summer, autumn, snow, rain, outdoor
        indoor, halloween, christmas, birthday, anniversary, maternity, nursing, lounge, sleep, business, gaming
        cooking, baking, gardening, athletic, sport, gift, everyday, jogging, trail, festival, church, graduation
    """,
    "feature": """
        waterproof, water resistant, windproof, breathable, lightweight, insulated, adjustable, removable, reversible
        pocket, hood, zipper, button, buckle, drawstring, elastic, snap, underwire, wireless, padded, seamless, stretch
        polarized, hypoallergenic, arch support, memory foam, cushioned, quick dry, moisture wicking, reflective, rfid
        imported, handmade, organic, recycled, vegan, durable, comfortable, soft, foldable, portable, rechargeable
        bluetooth, cordless, dishwasher safe, compression, thermal, steel toe, strap, collar, lining, sole, fabric
    """,
    "audience": "women, men, girls, boys, kids, baby, toddler, unisex, teen, juniors, youth",
}

RECIPIENTS = {
    "women": "wife, girlfriend, mom, sister, aunt, grandma, fiancee, bride, her",
    "men": "husband, boyfriend, dad, brother, uncle, grandpa, fiance, groom, him, guy",
    "girls|women": "daughter, niece, granddaughter",
    "boys|men": "son, nephew, grandson",
}
"""Who it is for, as in "for my wife". Where there are two audiences, "my young son" is of the first."""

OPPOSITES = {"women": "men boys", "men": "women girls", "girls": "men boys", "boys": "women girls"}

FLAWS = """
fade shrink shrinkage slip chafe itch itchy pill wrinkle iron rust tarnish leak scratch irritate irritation pinch dig
rub ride sag smell odor blister break tear crack peel fog sweat deform fall slide roll hurt bulk bulky skid stain snag
"""
"""A listing names these only to deny them, so "won't fade" asks for the word."""
