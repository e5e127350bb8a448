package io.tallyboard.server.dashboard;

import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.ShardParts;
import io.tallyboard.server.catalogue.StoredCatalogue;
import io.tallyboard.server.node.ShopProfile;
import jakarta.inject.Singleton;

/** Gives every shard its days. */
@Singleton
class DayBooksFactory implements Projection.Factory {
    private final Projection.Factory days;

    DayBooksFactory(ShopProfile profile, StoredCatalogue catalogue) {
        days = DayBooks.factory(profile.zone(), catalogue);
    }

    @Override
    public Projection open(ShardParts parts) {
        return days.open(parts);
    }
}
