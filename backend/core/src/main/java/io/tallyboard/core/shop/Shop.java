package io.tallyboard.core.shop;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import java.util.List;

/** A kind of shop, as a pure translation from its deliveries to events. */
public interface Shop {
    Shop SHOPIFY = new Shopify();
    Shop WOOCOMMERCE = new WooCommerce();
    List<Shop> ALL = List.of(SHOPIFY, WOOCOMMERCE);

    static Shop named(String name) {
        return ALL.stream().filter(shop -> shop.name().equals(name)).findFirst().orElseThrow();
    }

    /** The names of the HTTP headers that come with a delivery. */
    record Headers(String signature, String topic, String site) {}

    /** As in the webhook's address and the secret's setting. */
    String name();

    Headers headers();

    /** What the shop's owner subscribes to, in the words of the shop's settings page. */
    List<String> topics();

    /** The fields that {@link #translate} reads. No other is ever stored. */
    AllowList fields();

    /** Throws {@link InvalidField} for a delivery that it cannot understand. */
    Translation translate(Delivery delivery, EventRules rules);

    /** The id under which the delivery's order is stored. Throws {@link InvalidField} if it names none. */
    String orderId(Delivery delivery);
}
