package io.tallyboard.load.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.load.shop.Event.Line;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;

/** What the shop sells, and what buyers put in their baskets. */
public final class Catalogue {
    /** Not exchange rates: only enough to keep headphones from costing 179 yen. */
    private static final Map<String, Integer> UNITS_PER_DOLLAR = Map.of(
            "CNY", 7, "HKD", 8, "SEK", 10, "NOK", 10, "MXN", 20, "TWD", 30, "INR", 80, "JPY", 150, "KRW", 1400, "BRL",
            5);

    private static final int MAX_LINES = 5;
    private static final double ANOTHER_LINE = 0.32;
    private static final double SEVERAL_OF_A_CHEAP_PRODUCT = 0.25;
    private static final int CHEAP_DOLLARS = 30;
    private static final double DEAL_PRICE = 0.7;
    private static final int DEAL_DOLLARS = 60;

    /** Each product stands here as often as it is popular, so that a weighted choice is one look-up. */
    private final List<Product> shelf = new ArrayList<>();

    private final List<Product> deals = new ArrayList<>();
    private final int unitsPerDollar;

    public Catalogue(String currency) {
        unitsPerDollar = UNITS_PER_DOLLAR.getOrDefault(currency, 1);
        for (String row : rows()) {
            String[] cells = row.split("\t", -1);
            String category = cells[0];
            String name = cells[1];
            double dollars = Double.parseDouble(cells[2]);
            int popularity = Integer.parseInt(cells[3]);
            shelf.addAll(Collections.nCopies(popularity, new Product(name, category, localCents(dollars))));
            if (dollars >= DEAL_DOLLARS) {
                deals.add(new Product(name, category, localCents(dollars * DEAL_PRICE)));
            }
        }
    }

    /** An everyday basket: mostly one or two lines, of popular products. */
    public List<Line> basket(RandomGenerator random) {
        return fill(anyLine(random), random);
    }

    /** The basket of someone who came for a flash sale's deal. */
    public List<Line> basketWith(Product deal, RandomGenerator random) {
        return fill(new Line(deal, 1), random);
    }

    /** One of the dearer products, marked down. */
    public Product deal(RandomGenerator random) {
        return deals.get(random.nextInt(deals.size()));
    }

    private List<Line> fill(Line first, RandomGenerator random) {
        List<Line> lines = new ArrayList<>(2);
        lines.add(first);
        while (lines.size() < MAX_LINES && random.nextDouble() < ANOTHER_LINE) {
            lines.add(anyLine(random));
        }
        return lines;
    }

    private Line anyLine(RandomGenerator random) {
        Product product = shelf.get(random.nextInt(shelf.size()));
        boolean cheap = product.priceCents() < 100L * CHEAP_DOLLARS * unitsPerDollar;
        boolean several = cheap && random.nextDouble() < SEVERAL_OF_A_CHEAP_PRODUCT;
        return new Line(product, several ? random.nextInt(2, 5) : 1);
    }

    private long localCents(double dollars) {
        return unitsPerDollar == 1 ? Math.round(dollars * 100) : Math.round(dollars * unitsPerDollar) * 100;
    }

    private static List<String> rows() {
        try (InputStream file = Objects.requireNonNull(Catalogue.class.getResourceAsStream("catalogue.tsv"))) {
            return new String(file.readAllBytes(), UTF_8).lines().skip(1).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
