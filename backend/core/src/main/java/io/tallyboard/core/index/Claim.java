package io.tallyboard.core.index;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a shop says that a refund takes back. What it does take depends on the order and on its other refunds, which
 * may arrive later, so the claim is stored with the refund, as attributes, for the next {@link Settlement}.
 *
 * @param orderVersion the version of the order that listed it, or {@link EventView#NO_VERSION} if it came by itself
 */
public record Claim(Kind kind, long amount, long orderVersion) {
    private static final String KIND = "claim";
    private static final String AMOUNT = "claim_amount";
    private static final String ORDER_VERSION = "claim_version";

    /** The names are stored. */
    public enum Kind {
        /** Goods that were returned. They count even before their order is known. */
        GOODS,
        /** Money that may cover tax and shipping too, so it means nothing without the order. */
        MONEY,
        /** All the goods that remain, as when an order is cancelled. */
        REST;

        private String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Map<String, Object> toAttributes() {
        Map<String, Object> attributes = new HashMap<>();
        attributes.put(KIND, kind.label());
        attributes.put(AMOUNT, Money.decimal(amount));
        if (orderVersion != EventView.NO_VERSION) {
            attributes.put(ORDER_VERSION, BigDecimal.valueOf(orderVersion));
        }
        return attributes;
    }

    /** Null for a refund that no shop sent. Its attributes are a user's, and may be anything. */
    static @Nullable Claim of(Event refund) {
        Map<String, Object> attributes = refund.attributes();
        for (Kind kind : Kind.values()) {
            if (kind.label().equals(attributes.get(KIND))
                    && attributes.get(AMOUNT) instanceof BigDecimal amount
                    && amount.signum() >= 0
                    && amount.compareTo(Money.decimal(Long.MAX_VALUE)) <= 0) {
                long orderVersion = attributes.get(ORDER_VERSION) instanceof BigDecimal version
                        ? version.longValue()
                        : EventView.NO_VERSION;
                return new Claim(kind, Money.units(amount), orderVersion);
            }
        }
        return null;
    }

    /** @param goodsLeft what the order's earlier refunds have left of it */
    long takesFrom(@Nullable Event order, long goodsLeft) {
        if (order == null) {
            return kind == Kind.GOODS ? amount : 0;
        }
        Long current = order.version();
        // A newer version of the order would have listed it again: it was deleted, or the order was reopened.
        if (orderVersion != EventView.NO_VERSION && current != null && current > orderVersion) {
            return 0;
        }
        return kind == Kind.REST ? goodsLeft : Math.min(amount, goodsLeft);
    }
}
