package io.tallyboard.load.shop;

import java.util.List;

/** What a shop tells the server. Orders and users are numbers here; {@link EventWriter} makes ids of them. */
public sealed interface Event {
    /** The user of an order placed without an account. */
    int GUEST = -1;

    long timeMillis();

    record Order(long number, long timeMillis, int user, List<Line> lines) implements Event {
        public long cents() {
            long cents = 0;
            for (Line line : lines) {
                cents += line.cents();
            }
            return cents;
        }

        /** The buyer sends the first line back. */
        public Refund refundAt(long refundMillis) {
            return new Refund(number, refundMillis, lines.get(0).cents());
        }
    }

    record Line(Product product, int quantity) {
        public long cents() {
            return product.priceCents() * quantity;
        }
    }

    /** An order has at most one refund. */
    record Refund(long orderNumber, long timeMillis, long cents) implements Event {}

    record Activity(long timeMillis, int user, String action, int responseMillis) implements Event {}
}
