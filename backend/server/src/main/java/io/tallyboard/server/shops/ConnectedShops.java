package io.tallyboard.server.shops;

import io.tallyboard.core.shop.Shop;
import io.tallyboard.server.node.Settings;
import jakarta.inject.Singleton;

/** Which shops have ever delivered an order. It outlives the list of recent deliveries. */
@Singleton
public class ConnectedShops {
    private static final String DELIVERED = "shops/delivered/";

    private final Settings settings;

    ConnectedShops(Settings settings) {
        this.settings = settings;
    }

    public boolean hasDelivered(Shop shop) {
        return settings.get(DELIVERED + shop.name()) != null;
    }

    /** It writes only the first time. */
    void add(Shop shop) {
        if (!hasDelivered(shop)) {
            settings.put(DELIVERED + shop.name(), "true");
        }
    }
}
