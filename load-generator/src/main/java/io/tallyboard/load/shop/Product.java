package io.tallyboard.load.shop;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import java.math.BigDecimal;

/** Something on sale. Its JSON is encoded once, because a load run writes it millions of times. */
public final class Product {
    final SerializableString nameJson;
    final SerializableString categoryJson;
    final SerializableString priceJson;
    private final long priceCents;

    Product(String name, String category, long priceCents) {
        this.nameJson = new SerializedString(name);
        this.categoryJson = new SerializedString(category);
        this.priceJson = new SerializedString(BigDecimal.valueOf(priceCents, 2).toPlainString());
        this.priceCents = priceCents;
    }

    public String name() {
        return nameJson.getValue();
    }

    public String category() {
        return categoryJson.getValue();
    }

    public long priceCents() {
        return priceCents;
    }
}
