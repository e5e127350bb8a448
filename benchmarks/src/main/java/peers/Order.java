package peers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;

/** One order. Public fields make it a Flink POJO. */
public final class Order {
    public String id;
    public long time;
    public String user;
    public String category;
    public String product;
    public long cents;

    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** The everyday way: a JSON tree, {@code Instant} and {@code BigDecimal}. */
    public static Order parsePlain(String line) throws IOException {
        JsonNode node = MAPPER.readTree(line);
        Order order = new Order();
        order.id = node.get("order_id").asText();
        order.time = Instant.parse(node.get("timestamp").asText()).toEpochMilli();
        order.user = node.get("user_id").asText();
        order.category = node.get("category").asText();
        order.product = node.get("product").asText();
        order.cents = node.get("amount").decimalValue().movePointRight(2).longValueExact();
        return order;
    }

    /** The fast way: the next order of a token stream, or null at its end. */
    public static Order parseFast(JsonParser json) throws IOException {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            return null;
        }
        Order order = new Order();
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "order_id" -> order.id = json.getText();
                case "timestamp" -> order.time = millis(json);
                case "user_id" -> order.user = json.getText();
                case "category" -> order.category = json.getText();
                case "product" -> order.product = json.getText();
                case "amount" -> order.cents = cents(json);
                default -> json.skipChildren();
            }
        }
        return order;
    }

    private static long millis(JsonParser json) throws IOException {
        char[] text = json.getTextCharacters();
        int at = json.getTextOffset();
        if (json.getTextLength() != 24 || text[at + 23] != 'Z') {
            return Instant.parse(json.getText()).toEpochMilli();
        }
        long day = LocalDate.of(digits(text, at, 4), digits(text, at + 5, 2), digits(text, at + 8, 2))
                .toEpochDay();
        int second = digits(text, at + 11, 2) * 3600 + digits(text, at + 14, 2) * 60 + digits(text, at + 17, 2);
        return day * Rules.DAY + second * 1000L + digits(text, at + 20, 3);
    }

    private static long cents(JsonParser json) throws IOException {
        char[] text = json.getTextCharacters();
        int at = json.getTextOffset();
        int whole = json.getTextLength() - 3;
        if (whole < 1 || whole > 9 || text[at + whole] != '.' || text[at] == '-') {
            return json.getDecimalValue().movePointRight(2).longValueExact();
        }
        return digits(text, at, whole) * 100L + digits(text, at + whole + 1, 2);
    }

    private static int digits(char[] text, int at, int count) {
        int value = 0;
        for (int i = at; i < at + count; i++) {
            value = value * 10 + text[i] - '0';
        }
        return value;
    }
}
