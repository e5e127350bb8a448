package peers;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;

/** Writes the seeded order stream: the same options give the same bytes. */
public final class Generator {
    private static final int USERS = 1_000_000;
    private static final int CATEGORIES = 50;
    private static final int PRODUCTS_PER_CATEGORY = 200;
    private static final long SPAN = 120 * Rules.MINUTE;
    private static final int DISORDER = 5_000;
    private static final int RETRY_HORIZON = 10_000;
    private static final String[] NAMED = {
        "Electronics", "Clothing", "Home", "Beauty", "Grocery", "Sports", "Toys", "Books", "Garden", "Pets"
    };
    private static final DateTimeFormatter ISO =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'").withZone(ZoneOffset.UTC);

    public static void main(String[] args) throws IOException {
        Options options = new Options(args, "--lines", "--seed", "--end", "--no-retries");
        long lines = options.number("--lines", 5_000_000);
        boolean retries = !options.has("--no-retries");
        String endText = options.text("--end", "2026-11-11T12:00:00Z");
        long end = (endText.equals("now") ? Instant.now() : Instant.parse(endText)).toEpochMilli();
        SplittableRandom random = new SplittableRandom(options.number("--seed", 1));

        double[] categories = zipf(CATEGORIES);
        double[] products = zipf(PRODUCTS_PER_CATEGORY);
        int[] prices =
                random.ints(CATEGORIES * PRODUCTS_PER_CATEGORY, 199, 30_000).toArray();
        String[] recent = new String[(int) Math.max(1, lines * RETRY_HORIZON / SPAN)];
        long fresh = 0;
        try (Writer out = Files.newBufferedWriter(options.file)) {
            for (long i = 0; i < lines; i++) {
                if (retries && fresh > 0 && random.nextInt(100) == 0) {
                    out.write(recent[random.nextInt((int) Math.min(fresh, recent.length))]);
                    continue;
                }
                long arrival = end - SPAN + DISORDER + i * (SPAN - DISORDER) / lines;
                long time = arrival - random.nextInt(DISORDER + 1);
                double draw = random.nextDouble();
                int user = (int) (USERS * draw * Math.sqrt(draw));
                int category = pick(categories, random);
                int product = pick(products, random) * CATEGORIES + category;
                int cents = prices[product] * (1 + random.nextInt(3));
                String line = "{\"order_id\":\"" + HexFormat.of().toHexDigits(random.nextLong())
                        + "\",\"timestamp\":\"" + ISO.format(Instant.ofEpochMilli(time))
                        + "\",\"user_id\":\"u" + user
                        + "\",\"category\":\"" + (category < NAMED.length ? NAMED[category] : "Category-" + category)
                        + "\",\"product\":\"SKU-"
                        + Integer.toString(100_000 + product).substring(1)
                        + "\",\"amount\":" + cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100 + "}\n";
                recent[(int) (fresh++ % recent.length)] = line;
                out.write(line);
            }
        }
    }

    /** Running totals of the weights 1, 1/2, 1/3 and so on. */
    private static double[] zipf(int size) {
        double[] totals = new double[size];
        double sum = 0;
        for (int i = 0; i < size; i++) {
            sum += 1.0 / (i + 1);
            totals[i] = sum;
        }
        return totals;
    }

    private static int pick(double[] totals, SplittableRandom random) {
        int at = Arrays.binarySearch(totals, random.nextDouble() * totals[totals.length - 1]);
        return at >= 0 ? at : -at - 1;
    }
}
