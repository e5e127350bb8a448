package io.tallyboard.server.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.dashboard.DashboardBuilder;
import io.tallyboard.core.dashboard.DashboardQuestion;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the dashboard's JSON, the same for a request and for a push. */
@Singleton
public class Dashboards {
    private final Shards shards;
    private final ShopProfile profile;
    private final List<DashboardPart> parts;

    Dashboards(Shards shards, ShopProfile profile, Instance<DashboardPart> parts) {
        this.shards = shards;
        this.profile = profile;
        this.parts =
                parts.stream().sorted(Comparator.comparing(DashboardPart::key)).toList();
    }

    /** It blocks. */
    public ObjectNode at(long time, @Nullable String category) {
        DashboardQuestion question = new DashboardQuestion(time, category);
        Dashboard dashboard =
                new DashboardBuilder(question, shards.ask(question)).build(profile.zone(), profile.currency());
        ObjectNode json = Json.MAPPER.valueToTree(dashboard);
        parts.forEach(part -> json.set(part.key(), Json.MAPPER.valueToTree(part.value(dashboard))));
        return withStatus(json);
    }

    /** Puts the node's present status into a dashboard, which may be an old one. */
    public ObjectNode withStatus(ObjectNode dashboard) {
        return dashboard.set("status", Json.MAPPER.valueToTree(shards.status()));
    }
}
