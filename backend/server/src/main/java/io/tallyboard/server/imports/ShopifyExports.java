package io.tallyboard.server.imports;

import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.files.table.FileProblem;
import java.util.function.BooleanSupplier;

/** Keeps an order from counting under its name, from an export, and again under its id, from a webhook. */
public final class ShopifyExports {
    private ShopifyExports() {}

    /** Throws for a file that must not be stored. It asks about deliveries only if that matters. */
    public static void check(OrderFile file, BooleanSupplier shopifyHasDelivered) {
        if (file.isShopifyExportWithoutId() && shopifyHasDelivered.getAsBoolean()) {
            throw new FileProblem(
                    "This Shopify export is not read by its Id column, and orders have come by Shopify's webhooks,"
                            + " which go by that Id: they would count twice. Load an export that has Id, and leave order_id to it.",
                    file.columns());
        }
    }
}
