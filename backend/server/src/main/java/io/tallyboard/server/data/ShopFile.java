package io.tallyboard.server.data;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.tallyboard.server.node.StartRefused;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What a data directory says of itself: the format of its ledger, and the shop's zone and currency. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ShopFile(int format, ZoneId zone, String currency) {
    public static final String NAME = "shop.json";
    public static final int FORMAT = 1;
    public static final String DEFAULT_CURRENCY = "USD";

    /** What is stored, updated with what the operator asked for, where that is allowed. */
    public static ShopFile settle(DataDirectory data, @Nullable ZoneId zone, @Nullable String currency) {
        ShopFile stored = data.read(NAME, ShopFile.class);
        ShopFile before = stored != null
                ? stored
                : new ShopFile(FORMAT, ZoneId.systemDefault(), currency == null ? DEFAULT_CURRENCY : currency);
        if (before.format() > FORMAT) {
            throw new StartRefused("%s holds data of format %d, but this version reads only up to %d; use a newer one"
                    .formatted(data.root(), before.format(), FORMAT));
        }
        if (currency != null && !currency.equals(before.currency())) {
            throw new StartRefused("%s holds sales in %s, so its currency cannot be %s; choose another --data"
                    .formatted(data.root(), before.currency(), currency));
        }
        ShopFile settled = new ShopFile(FORMAT, zone == null ? before.zone() : zone, before.currency());
        if (!settled.equals(stored)) {
            data.write(NAME, settled);
        }
        return settled;
    }
}
